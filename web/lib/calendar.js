// The date of any game time, by the method of docs/calendar.md.
import { DAY_MS } from "./format.js";

/** @type {(calendar: Api.Calendar, gameMs: number) => Api.Date} */
export function dateOf(calendar, gameMs) {
  const { first_year, leap_years, weekdays } = calendar;
  const hasMonths = calendar.months.length > 0;
  const months = hasMonths
    ? calendar.months
    : calendar.seasons.map(({ name, days }) => ({ name, days, leap_days: days, in_week: true }));

  /** @param {number} year */
  const leapYearsThrough = (year) =>
    leap_years.reduce((sum, every, i) => sum + (i % 2 ? -1 : 1) * Math.floor(year / every), 0);

  /** @type {(year: number, counted: Api.CalendarMonth[]) => number} */
  function daysBefore(year, counted) {
    const leaps = leapYearsThrough(year - 1) - leapYearsThrough(first_year - 1);
    const common = year - first_year - leaps;
    return counted.reduce((sum, month) => sum + common * month.days + leaps * month.leap_days, 0);
  }

  const today = Math.max(0, Math.floor(gameMs / DAY_MS));
  const meanYear = daysBefore(first_year + 10_000, months) / 10_000;
  let year = first_year + Math.floor(today / meanYear);
  while (daysBefore(year, months) > today) year--;
  while (daysBefore(year + 1, months) <= today) year++;

  const isLeap = leapYearsThrough(year) > leapYearsThrough(year - 1);
  const lengthOf = (/** @type {Api.CalendarMonth} */ month) =>
    isLeap ? month.leap_days : month.days;
  let day = today - daysBefore(year, months);
  let daysInWeeks = daysBefore(
    year,
    months.filter((month) => month.in_week),
  );
  let index = 0;
  for (; day >= lengthOf(months[index]); index++) {
    day -= lengthOf(months[index]);
    if (months[index].in_week) daysInWeeks += lengthOf(months[index]);
  }

  const month = months[index];
  const weekday = (month.in_week && weekdays[(daysInWeeks + day) % weekdays.length]) || "";
  const parts = [weekday, `${month.name} ${day + 1}`, hasMonths ? `${year}` : `year ${year}`];
  const text = parts.filter(Boolean).join(", ");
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
  const days = Math.floor(gameMs / DAY_MS) - Math.floor(nowMs / DAY_MS);
  return ["Yesterday", "Today", "Tomorrow"][days + 1] ?? shortDate(calendar, gameMs);
}
