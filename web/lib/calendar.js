// The date of any game time, by the method of docs/api.md.
import { DAY_MS } from "./format.js";

/**
 * In a calendar with no months, each season stands for one.
 * @type {(calendar: Api.Calendar) => Api.CalendarMonth[]}
 */
function monthsOf({ months, seasons }) {
  if (months.length > 0) return months;
  return seasons.map(({ name, days }) => ({ name, days, leap_days: days, in_week: true }));
}

/** @type {(calendar: Api.Calendar, year: number) => number} */
const leapYearsThrough = ({ leap_years }, year) =>
  leap_years.reduce((sum, every, i) => sum + (i % 2 ? -1 : 1) * Math.floor(year / every), 0);

/** @type {(calendar: Api.Calendar, year: number, counted: Api.CalendarMonth[]) => number} */
function daysBefore(calendar, year, counted) {
  const { first_year } = calendar;
  const leaps = leapYearsThrough(calendar, year - 1) - leapYearsThrough(calendar, first_year - 1);
  const common = year - first_year - leaps;
  return counted.reduce((sum, month) => sum + common * month.days + leaps * month.leap_days, 0);
}

/**
 * The year that holds a day: its number as it is shown, its first day, and its months' lengths.
 * @type {(calendar: Api.Calendar, day: number) => {year: number, firstDay: number, lengths: number[]}}
 */
export function yearOn(calendar, day) {
  const months = monthsOf(calendar);
  const firstDayOf = (/** @type {number} */ year) => daysBefore(calendar, year, months);
  const meanYear = firstDayOf(calendar.first_year + 10_000) / 10_000;
  let year = calendar.first_year + Math.floor(day / meanYear);
  while (firstDayOf(year) > day) year--;
  while (firstDayOf(year + 1) <= day) year++;
  const isLeap = leapYearsThrough(calendar, year) > leapYearsThrough(calendar, year - 1);
  const lengths = months.map((month) => (isLeap ? month.leap_days : month.days));
  return { year, firstDay: firstDayOf(year), lengths };
}

/**
 * The midnight that begins a moment's day.
 * @param {number} gameMs
 */
export const startOfDay = (gameMs) => Math.floor(gameMs / DAY_MS) * DAY_MS;

/**
 * How many dates later a moment is, which is what a reader understands by "in 3 days".
 * @type {(gameMs: number, nowMs: number) => number}
 */
export const datesAhead = (gameMs, nowMs) => (startOfDay(gameMs) - startOfDay(nowMs)) / DAY_MS;

/** @type {(calendar: Api.Calendar, gameMs: number) => Api.Date} */
export function dateOf(calendar, gameMs) {
  const { weekdays } = calendar;
  const hasMonths = calendar.months.length > 0;
  const months = monthsOf(calendar);
  const today = Math.max(0, Math.floor(gameMs / DAY_MS));
  const { year, firstDay, lengths } = yearOn(calendar, today);
  let day = today - firstDay;
  let daysInWeeks = daysBefore(
    calendar,
    year,
    months.filter((month) => month.in_week),
  );
  let index = 0;
  for (; day >= lengths[index]; index++) {
    day -= lengths[index];
    if (months[index].in_week) daysInWeeks += lengths[index];
  }

  const month = months[index];
  const inWeek = (calendar.first_weekday + daysInWeeks + day) % weekdays.length;
  const weekday = (month.in_week && weekdays[inWeek]) || "";
  const parts = [weekday, `${month.name} ${day + 1}`, hasMonths ? `${year}` : `year ${year}`];
  const text = parts.filter(Boolean).join(", ") + (calendar.era ? ` ${calendar.era}` : "");
  return { year: String(year), month: month.name, day: day + 1, weekday, text };
}

/**
 * Such as "Reaping 10".
 * @type {(calendar: Api.Calendar, gameMs: number) => string}
 */
export function shortDate(calendar, gameMs) {
  const { month, day } = dateOf(calendar, gameMs);
  return `${month} ${day}`;
}

/** @type {(calendar: Api.Calendar, gameMs: number, nowMs: number) => string} */
export function dayName(calendar, gameMs, nowMs) {
  const days = datesAhead(gameMs, nowMs);
  return ["Yesterday", "Today", "Tomorrow"][days + 1] ?? shortDate(calendar, gameMs);
}
