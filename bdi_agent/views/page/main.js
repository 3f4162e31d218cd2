
const slider = byId("slider"), TICK = 100;
const moments = [...new Set([...run.log, ...run.changes].map((row) => row[0]))].sort((a, b) => a - b).map((time) => [time]);
let now = 0, player = null;

function goTo(time) {
  now = Math.min(Math.max(time, 0), run.length);
  if (now < view.from || now > view.to) frame(now, view.to - view.from);
  const beliefs = beliefsAt(now);
  slider.value = now;
  byId("now").value = showTime(now);
  placeCursor(now);
  drawMap(now, beliefs);
  drawGoals(now);
  drawBeliefs(now, beliefs);
  drawLog(now, goTo);
}

function zoom(factor) {
  frame(now, (view.to - view.from) * factor);
  placeCursor(now);
}

function togglePlay() {
  if (player) clearInterval(player);
  else if (now >= run.length) goTo(0);
  // What is in view passes within a minute, and never slower than it happened.
  const step = () => (now < run.length ? goTo(now + (Math.max((view.to - view.from) / 60, 1) * TICK) / 1000) : togglePlay());
  player = player ? null : setInterval(step, TICK);
  byId("play").textContent = player ? "pause" : "play";
}

const previous = () => goTo(lastUntil(moments, now - 0.0005)?.[0] ?? 0);
const next = () => goTo(moments[countUntil(moments, now)]?.[0] ?? run.length);

function summary() {
  const marked = (kind) => run.marks.filter((mark) => mark[1] === kind).length;
  const actions = run.goals.reduce((sum, goal) => sum + goal.runs.length, 0);
  const day = run.clock.length ? dateAt(0).slice(0, 10) + " " : "";
  return [
    `${day}${showTime(0)} to ${showTime(run.length)}`,
    counted(run.goals.length, "goal"), counted(actions, "action"), counted(marked("failure"), "failure"),
    counted(marked("disturbance"), "disturbance"), counted(marked("diagnosis"), "diagnosis", "diagnoses"),
    ...(run.whole ? [] : ["the run began earlier than its trace"]),
  ].join(" · ");
}

document.title = `${run.name}: bdi report`;
byId("name").textContent = run.name;
byId("summary").textContent = summary();
const meanings = { agent: "stop, pause, restart", replan: "new plan" };
fill(byId("legend"), Object.entries(SIGNS).map(([kind, sign]) => element("span", kind, `${sign} ${meanings[kind] ?? kind}`)));
byId("trouble").disabled = !run.marks.length;
slider.max = run.length;
slider.oninput = () => goTo(Number(slider.value));
byId("filter").oninput = () => goTo(now);
byId("previous").onclick = previous;
byId("next").onclick = next;
byId("play").onclick = togglePlay;
byId("trouble").onclick = () => goTo((run.marks[countUntil(run.marks, now)] ?? run.marks[0])[0]);
byId("closer").onclick = () => zoom(1 / 3);
byId("farther").onclick = () => zoom(3);
byId("timeline").onclick = (click) =>
  goTo(Number(click.target.dataset.time ?? timeAt(click.clientX - byId("timeline").getBoundingClientRect().left)));
document.onkeydown = (press) => {
  const act = { ArrowLeft: previous, ArrowRight: next }[press.key];
  if (!act || press.target === byId("filter") || press.altKey) return;
  press.preventDefault();
  act();
};
window.onresize = () => {
  drawTimeline();
  goTo(now);
};
// `report.html#12.5` opens at that many seconds from the start.
window.onhashchange = () => goTo(location.hash ? Number(location.hash.slice(1)) || 0 : run.length);
drawTimeline();
window.onhashchange();
