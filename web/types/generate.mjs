// Turns the protos into the types of their JSON, so that the pages are checked against the API.
//   buf build proto -o -#format=json | node web/types/generate.mjs > .cache/web/api.d.ts
import { json } from "node:stream/consumers";

/**
 * @typedef {{name: string, type: string, typeName?: string, label: string, oneofIndex?: number}}
 *   Field
 * @typedef {{name: string, field?: Field[], nestedType?: Message[]}} Message
 * @typedef {{name: string, inputType: string, outputType: string}} Method
 * @typedef {object} File
 * @property {Message[]} [messageType]
 * @property {{name: string, value: {name: string}[]}[]} [enumType]
 * @property {{name: string, method: Method[]}[]} [service]
 * @property {{location: {path?: number[], leadingComments?: string}[]}} sourceCodeInfo
 */

// Any field that is a message could be absent. The protos' comments say which ones ever are.
const MAY_BE_ABSENT = /\b(un)?set\b|\bif any\b/i;

const lastPart = (/** @type {string} */ name) => name.slice(name.lastIndexOf(".") + 1);

/** @type {(field: Field, message: Message) => string} */
function typeOf(field, message) {
  const named = field.typeName && lastPart(field.typeName);
  const entry = message.nestedType?.find(({ name }) => name === named);
  if (entry?.field) return `Record<string, ${typeOf(entry.field[1], entry)}>`;
  const scalar = /STRING|BYTES|64/.test(field.type) ? "string" : "number";
  const one = named ?? (field.type === "TYPE_BOOL" ? "boolean" : scalar);
  return field.label === "LABEL_REPEATED" ? `${one}[]` : one;
}

/** @param {File} file */
function* declarations(file) {
  const comments = new Map(
    file.sourceCodeInfo.location.map((at) => [String(at.path), at.leadingComments]),
  );
  for (const { name, value } of file.enumType ?? []) {
    yield `type ${name} = ${value.map((each) => `"${each.name}"`).join(" | ")};`;
  }
  for (const [index, message] of (file.messageType ?? []).entries()) {
    yield `interface ${message.name} {`;
    for (const [place, field] of (message.field ?? []).entries()) {
      const isMessage = field.type === "TYPE_MESSAGE" && field.label !== "LABEL_REPEATED";
      const comment = comments.get(`4,${index},2,${place}`) ?? "";
      const optional = field.oneofIndex !== undefined || (isMessage && MAY_BE_ABSENT.test(comment));
      yield `  ${field.name}${optional ? "?" : ""}: ${typeOf(field, message)};`;
    }
    yield "}";
  }
  for (const service of file.service ?? []) {
    yield `interface ${service.name} {`;
    for (const { name, inputType, outputType } of service.method) {
      yield `  ${name}: { request: Some<${lastPart(inputType)}>; reply: ${lastPart(outputType)} };`;
    }
    yield "}";
  }
}

const image = /** @type {{file: File[]}} */ (await json(process.stdin));
console.log(`declare namespace Api {
type Some<T> = T extends object ? { [K in keyof T]?: Some<T[K]> } : T;
${image.file.flatMap((file) => [...declarations(file)]).join("\n")}
}`);
