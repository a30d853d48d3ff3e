// The server's /vendor/chart.js is a classic script, which defines this global.
declare const Chart: typeof import("chart.js").Chart;
