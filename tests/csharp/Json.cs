using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Almanac.Library;

/// <summary>Prints the binding's structs with the npm package's names and shapes.</summary>
static class Json
{
    public static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    public static string Of(object value)
    {
        if (value == null) return "null";
        if (value is bool) return (bool)value ? "true" : "false";
        if (value is Enum) return Of(Snake(value.ToString()));
        if (value is string || value is Name)
            return '"' + Regex.Replace(value.ToString(), @"[^ !#-\[\]-~]", c => $"\\u{(int)c.Value[0]:x4}") + '"';
        if (value.GetType().IsPrimitive)
            return ((IFormattable)value).ToString(value is long ? "D" : "G17", CultureInfo.InvariantCulture);
        if (value is IEnumerable && !(value is IDictionary))
            return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Of)) + "]";
        IDictionary members = value as IDictionary ?? MembersOf(value);
        return "{" + string.Join(",", members.Keys.Cast<object>().Select(key => $"{Of(key)}:{Of(members[key])}")) + "}";
    }

    static IDictionary MembersOf(object value)
    {
        var members = new Dictionary<string, object>();
        if (value is Values)
        {
            var values = (Values)value;
            for (int i = 0; i < values.Count; i++) members[values.NameAt(i)] = values.Get(values.NameAt(i));
            return members;
        }
        foreach (FieldInfo field in value.GetType().GetFields()) members[Snake(field.Name)] = field.GetValue(value);
        foreach (PropertyInfo property in value.GetType().GetProperties().Where(each => each.Name != "Item"))
            members[Snake(property.Name)] = property.GetValue(value);
        if (members.ContainsKey("colour"))
            members["colour"] = (int)members["colour"] < 0 ? null : $"#{members["colour"]:x6}";
        if (value is Sky)
        {
            var sky = (Sky)value;
            double? fromDeg = sky.NextFromDeg < 0 ? (double?)null : sky.NextFromDeg;
            members["moons"] = Enumerable.Range(0, sky.MoonCount).Select(i => sky.MoonAt(i));
            members["next"] = sky.NextStartMs < 0 ? null : new { StartMs = sky.NextStartMs, Kind = sky.NextKind, fromDeg };
        }
        return members;
    }
}
