
const SIGNS = { disturbance: "◆", failure: "✕", diagnosis: "●", replan: "▲", agent: "■" };
const MARK_ROWS = { disturbance: 0, agent: 0, failure: 1, diagnosis: 2, replan: 3 };
const INSET = 8, AXIS = 16, MARK_HEIGHT = 13, BAR = 19, LETTER = 6.6;
const STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 10800, 21600, 86400];
const view = { from: 0, to: Math.max(run.length, 0.1), width: 0 };

const xOf = (time) => INSET + ((time - view.from) / (view.to - view.from)) * (view.width - 2 * INSET);
const timeAt = (x) => view.from + ((x - INSET) / (view.width - 2 * INSET)) * (view.to - view.from);

// Puts each item in the first lane that is free by its start.
function intoLanes(items, spanOf) {
  const lanes = [];
  for (const item of items) {
    const [start, end] = spanOf(item);
    let lane = lanes.find((each) => each.freeAt <= start);
    if (!lane) lanes.push((lane = { items: [] }));
    lane.items.push(item);
    lane.freeAt = end;
  }
  return lanes.map((lane) => lane.items);
}

const lanes = intoLanes(
  [...run.goals].sort((a, b) => a.start - b.start),
  (goal) => [goal.start, endOf(goal.end)],
).map((goals) => ({
  goals,
  actions: intoLanes(goals.flatMap((goal) => goal.runs), ([start, end]) => [start, endOf(end)]),
}));
// Goals that only wait go to the bottom.
lanes.sort((a, b) => (b.actions.length > 0) - (a.actions.length > 0));

// Draws the bars of one row. Of those within one pixel only the first is drawn, and any failure.
function barPainter(parts, y, kind) {
  let drawnTo = -1, failedAt = -1;
  return (start, end, state, tip) => {
    if (end < view.from || start > view.to) return;
    const left = Math.max(xOf(start), 0), right = Math.min(xOf(end), view.width);
    if (right < (state === "failed" ? failedAt : drawnTo) + 1) return;
    drawnTo = Math.max(right, left + 1);
    if (state === "failed") failedAt = drawnTo;
    const width = Math.max(right - left, 1.5);
    const attributes = { class: `${kind}-bar ${state}${width < 4 ? " thin" : ""}`, x: left, y, width, height: BAR - 1 };
    parts.push(shape("rect", attributes, shape("title", {}, tip())));
  };
}

function label(parts, text, start, end, y, className) {
  const left = Math.max(xOf(start), 0) + 4;
  const room = Math.floor((Math.min(xOf(end), view.width) - left - 2) / LETTER);
  if (room < 4) return;
  const shown = text.length > room ? text.slice(0, room - 1) + "…" : text;
  parts.push(shape("text", { class: className, x: left, y: y + 13 }, shown));
}

function drawLane(parts, lane, y) {
  const paint = barPainter(parts, y, "goal");
  for (const goal of lane.goals) {
    const end = endOf(goal.end), ending = goal.end === null ? "" : texts[goal.states.at(-1)[1]];
    goal.states.forEach(([since, state, reason], at) => {
      const until = goal.states[at + 1]?.[0] ?? end;
      const tip = () => `${goal.id}: ${goal.title}\n${texts[state]} ${texts[reason]}`;
      const resting = ["waiting", "suspended"].includes(texts[state]);
      paint(since, until, resting ? texts[state] : ending || texts[state], tip);
    });
    label(parts, `${goal.id}: ${goal.title}`, goal.start, end, y, "goal-label");
  }
  for (const actions of lane.actions) {
    y += BAR;
    const paintAction = barPainter(parts, y, "action");
    for (const [start, end, call, outcome, reason] of actions) {
      const tip = () => `${texts[call]}\n${showTime(start)} ${texts[outcome]} ${texts[reason]}`;
      paintAction(start, endOf(end), texts[outcome], tip);
      label(parts, texts[call], start, endOf(end), y, "action-label");
    }
  }
  return y + BAR + 5;
}

function drawMarks(parts) {
  const drawnAt = {};
  for (const [time, kind, text] of run.marks) {
    const x = xOf(time);
    if (x < 0 || x > view.width || x < drawnAt[kind] + 3) continue;
    drawnAt[kind] = x;
    const at = { class: `mark ${kind}`, x, y: AXIS + MARK_HEIGHT * (MARK_ROWS[kind] + 1), "data-time": time };
    parts.push(shape("text", at, SIGNS[kind], shape("title", {}, `${showTime(time)} ${kind}: ${texts[text]}`)));
  }
}

function axis(height) {
  const wanted = ((view.to - view.from) * 95) / view.width, parts = [];
  const step = STEPS.find((each) => each >= wanted) ?? wanted;
  const lead = run.clock.length ? run.clock[0][1] - run.clock[0][0] : run.first;
  for (let n = Math.ceil((view.from + lead) / step); n * step - lead <= view.to; n++) {
    const time = n * step - lead, x = xOf(time);
    parts.push(shape("line", { class: "grid", x1: x, x2: x, y1: 0, y2: height }));
    if (x < view.width - 60) parts.push(shape("text", { class: "tick", x: x + 4, y: 11 }, showTime(time + 0.001, step < 1)));
  }
  return parts;
}

function drawTimeline() {
  view.width = Math.max(byId("lanes").clientWidth, 100);
  const parts = [];
  drawMarks(parts);
  const height = lanes.reduce((y, lane) => drawLane(parts, lane, y), AXIS + 4 * MARK_HEIGHT + 8);
  byId("timeline").setAttribute("height", height);
  fill(byId("timeline"), [...axis(height), ...parts, shape("line", { id: "cursor", y1: 0, y2: height })]);
}

function placeCursor(time) {
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, xOf(time));
}

// Shows a stretch of this length, with the time in its middle if there is room.
function frame(time, length) {
  const whole = Math.max(run.length, 0.1);
  length = Math.min(Math.max(length, 0.5), whole);
  view.from = Math.min(Math.max(time - length / 2, 0), whole - length);
  view.to = view.from + length;
  drawTimeline();
}
