"use strict";
// Every text from the trace reaches the page as a text node, and never as markup.
const run = JSON.parse(document.getElementById("data").textContent);
const texts = run.texts;
const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

// How many of the rows, which are sorted by their first item, are at or before the time.
function countUntil(rows, time) {
  let low = 0, high = rows.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle][0] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

const lastUntil = (rows, time) => rows[countUntil(rows, time) - 1];
const endOf = (end) => end ?? run.length;
const counted = (number, one, many = one + "s") => `${number} ${number === 1 ? one : many}`;

// The time of day where the report was made, as `bdi why` takes it.
function dateAt(time) {
  const count = countUntil(run.clock, time);
  const [then, wall] = run.clock[Math.max(count - 1, 0)], after = count && run.clock[count];
  const rate = after ? (after[1] - wall) / (after[0] - then) : 1;
  return new Date((wall + (time - then) * rate) * 1000).toISOString();
}

function showTime(time, tenths = true) {
  if (run.clock.length) return dateAt(time).slice(11, tenths ? 21 : 19);
  return `${(run.first + time).toFixed(tenths ? 1 : 0)} s`;
}

// The latest change of each fact, by the fact's number.
function beliefsAt(time) {
  const latest = new Map();
  for (let at = 0, end = countUntil(run.changes, time); at < end; at++) {
    latest.set(run.changes[at][1], run.changes[at]);
  }
  return latest;
}
