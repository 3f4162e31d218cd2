
const MOST_GOALS = 30, MOST_ROWS = 300, EVENTS_BEFORE = 6, EVENTS_AFTER = 2;
const BULLETS = { started: "▶", reached: "▶", ended: "✓", failed: "✕", doubted: "?", stopped: "■", halted: "■" };

function treeRows(goal, time) {
  const [, rows = [], marks = []] = lastUntil(goal.plans, time) ?? [];
  const progress = new Map(marks.slice(0, countUntil(marks, time)).map(([, node, change]) => [node, texts[change]]));
  const chosen = goal.runs.filter(([start, end, , , , node]) => node < 0 && start <= time && time < (end ?? Infinity));
  const next = rows.findIndex(([node, , , kind]) => progress.get(node) !== "ended" && !["sequence", "parallel"].includes(texts[kind]));
  const from = rows.length > MOST_ROWS ? Math.max(next - 20, 0) : 0;
  const shown = rows.slice(from, from + MOST_ROWS).map(([node, depth, text, kind]) => {
    const change = progress.get(node) ?? "pending";
    const choice = texts[kind] === "table" && change === "started" ? chosen.map((each) => ` → ${texts[each[2]]}`) : [];
    return element("div", `row ${change}`, `${"  ".repeat(depth + 1)}${BULLETS[change] ?? "·"} ${texts[text]}`, ...choice);
  });
  return [...shown, ...more(rows.length - shown.length)];
}

const more = (number) => (number > 0 ? [element("div", "faint", `and ${number} more`)] : []);

function drawGoals(time) {
  const stateOf = (goal) => (lastUntil(goal.states, time) ?? goal.states[0]).slice(1).map((text) => texts[text]);
  const begun = run.goals.filter((goal) => goal.start <= time && goal.states.length);
  const held = begun.filter((goal) => time < (goal.end ?? Infinity));
  held.sort((a, b) => (stateOf(b)[0] === "active") - (stateOf(a)[0] === "active"));
  const ended = begun.filter((goal) => time >= (goal.end ?? Infinity)).sort((a, b) => b.end - a.end);
  const cards = [...held.slice(0, MOST_GOALS), ...ended.slice(0, held.length ? 0 : 1)].map((goal) => {
    const [state, reason] = stateOf(goal);
    return element("div", "goal",
      element("div", "", element("b", state, state), " ", element("b", "", goal.title)),
      element("div", "faint", `${goal.id}, from ${goal.origin}, priority ${goal.priority}`),
      element("div", state, reason),
      ...(state === "waiting" ? [] : treeRows(goal, time)));
  });
  const panel = byId("tree");
  fill(panel, cards.length ? [...cards, ...more(held.length - MOST_GOALS)] : [element("div", "faint", "no goals")]);
  const running = [...panel.firstChild.querySelectorAll(".row.started")].at(-1);
  panel.scrollTop = running ? running.offsetTop - panel.offsetTop - panel.clientHeight * 0.7 : 0;
}

function drawBeliefs(time, beliefs) {
  const newest = lastUntil(run.changes, time)?.[0], wanted = byId("filter").value.toLowerCase();
  const rows = [];
  for (const [since, number, value, source] of beliefs.values()) {
    const fact = `(${run.facts[number].join(" ")})`;
    if ((value || since === newest) && fact.includes(wanted)) rows.push({ since, fact, value, source });
  }
  rows.sort((a, b) => b.since - a.since || (a.fact < b.fact ? -1 : 1));
  const shown = rows.slice(0, MOST_ROWS).map(({ since, fact, value, source }) => {
    const words = typeof value === "string" ? `${fact} = ${value}` : value === null ? `${fact} unknown` : fact;
    return element("div", since === newest ? "belief fresh" : "belief",
      element("span", value ? "holds" : value === null ? "faint" : "gone", words),
      element("span", "faint", `${texts[source]} ${showTime(since)}`));
  });
  fill(byId("beliefs"), [...shown, ...more(rows.length - MOST_ROWS)]);
}

function drawLog(time, goTo) {
  const count = countUntil(run.log, time), from = Math.max(count - EVENTS_BEFORE, 0);
  fill(byId("log"), run.log.slice(from, from + EVENTS_BEFORE + EVENTS_AFTER).map(([then, goal, word, text]) => {
    const row = element("div", then > time ? "event later" : then === run.log[count - 1][0] ? "event fresh" : "event",
      element("span", "faint", showTime(then)), element("span", "faint", texts[goal]),
      element("span", texts[word], texts[word]), element("span", "", texts[text]));
    row.onclick = () => goTo(then);
    return row;
  }));
}
