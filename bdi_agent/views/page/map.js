
const places = new Map(Object.entries(run.places.named ?? {}));
const changeable = new Set(run.changeable);
const MOST_BOXES = 150, SECONDS_OF_TRAIL = 120;

const bounds = (() => {
  const box = { west: Infinity, east: -Infinity, south: Infinity, north: -Infinity };
  const cover = (x, y) => {
    [box.west, box.east] = [Math.min(box.west, x), Math.max(box.east, x)];
    [box.south, box.north] = [Math.min(box.south, y), Math.max(box.north, y)];
  };
  for (const [x, y] of places.values()) cover(x, y);
  for (const [, x, y] of run.robot) cover(x, y);
  for (const [, seen] of run.objects) for (const [, x, y] of seen) cover(x, y);
  for (const [x, y, wide, deep] of run.floor) for (const side of [-0.5, 0.5]) cover(x + side * wide, y + side * deep);
  return box.west <= box.east ? box : null;
})();

// What the true facts that can change say: what each object is on or at, and what holds of it.
function arrangement(beliefs) {
  const under = new Map(), remarks = new Map(), at = run.places.at ?? [];
  const remark = (name, text) => remarks.set(name, [...(remarks.get(name) ?? []), text]);
  const atPlaces = new Map([...places.keys()].map((place) => [place, new Map()]));
  let here = null;
  for (const [, number, value] of beliefs.values()) {
    const fact = run.facts[number], [name, first, second] = fact;
    if (value !== true || !changeable.has(name)) continue;
    if (at.length === fact.length && at.every((term, n) => term === fact[n] || term[0] === "?")) {
      here = fact[at.findIndex((term) => term[0] === "?")];
    } else if (fact.length === 2) {
      remark(first, name);
    } else if (fact.length === 3) {
      if (!places.has(first) && (!under.has(first) || places.has(second))) under.set(first, second);
      remark(first, `${name} ${second}`);
      const related = atPlaces.get(second);
      related?.set(name, [...(related.get(name) ?? []), first]);
    }
  }
  return { under, remarks, atPlaces, here };
}

function drawMetric(time, { remarks, atPlaces, here }) {
  const { width, height } = byId("map").getBoundingClientRect();
  const wide = Math.max(bounds.east - bounds.west, 1), deep = Math.max(bounds.north - bounds.south, 1);
  const margin = run.floor.length ? 24 : 100;
  const scale = Math.max(Math.min((width - margin) / wide, (height - 0.7 * margin) / deep), 1e-9);
  const px = (x) => width / 2 + (x - (bounds.west + bounds.east) / 2) * scale;
  const py = (y) => height / 2 - (y - (bounds.south + bounds.north) / 2) * scale;
  const parts = [], labels = [], taken = [];
  // A label takes the nearest free line below or above its spot. Those of a tower go upwards.
  const name = (x, spot, gap, text, className) => {
    const half = (text.length * 7) / 2, origin = x;
    x = Math.min(Math.max(x, half), width - half);
    const isFree = (y) => y > 5 && y < height - 5 && !taken.some((t) => Math.abs(t.x - x) < t.half + half && Math.abs(t.y - y) < 11.5);
    const y = [0, 12, 24, 36, 48].flatMap((further) => (gap ? [spot + gap + further, spot - gap - further] : [spot - further])).find(isFree) ?? spot + gap;
    taken.push({ x, y, half });
    if (gap && Math.abs(y - spot) > gap + 1) parts.unshift(shape("line", { class: "leader", x1: origin, y1: spot, x2: x, y2: y }));
    labels.push(shape("text", { class: className, x, y: y + 4 }, text));
  };
  run.floor.forEach(([x, y, w, d], n) => {
    const area = { x: px(x - w / 2), y: py(y + d / 2), width: w * scale, height: d * scale };
    parts.push(shape("rect", { class: n ? "obstacle" : "floor", ...area }));
  });
  const radius = Math.min(Math.max((run.places.radius ?? 0) * scale, 5), 22);
  for (const [x, y] of places.values()) taken.push({ x: px(x), y: py(y), half: radius });
  for (const [place, [x, y]] of places) {
    parts.push(shape("circle", { class: "place", cx: px(x), cy: py(y), r: radius }, shape("title", {}, [place, ...(remarks.get(place) ?? [])].join("\n"))));
    if (places.size > MOST_BOXES) continue;
    name(px(x), py(y), radius + 7, place, "place-name");
  }
  for (const [place, [x, y]] of places.size > MOST_BOXES ? [] : places) {
    for (const [relation, things] of atPlaces.get(place)) {
      const words = things.slice(0, 2).join(", ") + (things.length > 2 ? ` +${things.length - 2}` : "");
      name(px(x), py(y), radius + 7, `${relation}: ${words}`, "thing");
    }
  }
  const seen = [...(lastUntil(run.objects, time)?.[1] ?? [])].sort((a, b) => a[3] - b[3]);
  for (const [text, x, y, , , size] of seen.slice(0, MOST_BOXES)) {
    const side = Math.max(size * scale, 7);
    parts.push(shape("rect", { class: "object", x: px(x) - side / 2, y: py(y) - side / 2, width: side, height: side }));
    name(px(x) + side + 3.5 * texts[text].length, py(y), 0, texts[text], "thing");
  }
  const trail = run.robot.slice(countUntil(run.robot, time - SECONDS_OF_TRAIL), countUntil(run.robot, time));
  parts.push(shape("polyline", { class: "trail", points: trail.map(([, x, y]) => `${px(x)},${py(y)}`).join(" ") }));
  const pose = lastUntil(run.robot, time);
  if (pose) {
    const transform = `translate(${px(pose[1])} ${py(pose[2])}) rotate(${(-pose[4] * 180) / Math.PI})`;
    parts.push(shape("path", { class: "robot", d: "M12 0L-8 8L-4 0L-8 -8Z", transform }, shape("title", {}, `robot at ${pose[1]}, ${pose[2]}`)));
  } else if (places.has(here)) {
    const [x, y] = places.get(here);
    parts.push(shape("circle", { class: "robot", cx: px(x), cy: py(y), r: 7 }, shape("title", {}, `robot at ${here}`)));
  }
  fill(byId("map"), [...parts, ...labels]);
}

// Each object stands on what it is related to, so towers and loads look like themselves.
function drawStacks({ under, remarks }) {
  const above = new Map(), drawn = new Set();
  for (const [thing, on] of under) above.set(on, [...(above.get(on) ?? []), thing]);
  const stack = (name) => {
    drawn.add(name);
    const load = (above.get(name) ?? []).sort().flatMap((thing) => (drawn.has(thing) || drawn.size > MOST_BOXES ? [] : [stack(thing)]));
    const box = element("div", "box", name, element("small", "", (remarks.get(name) ?? []).sort().slice(0, 4).join(", ")));
    return element("div", "stack", element("div", "above", ...load), box);
  };
  const names = [...new Set([...remarks.keys(), ...above.keys()])].sort()
    .filter((name) => !places.has(name) && !places.has(under.get(name)));
  const rootsFirst = [...names.filter((name) => !under.has(name)), ...names];
  const stacks = rootsFirst.flatMap((name) => (drawn.has(name) || drawn.size > MOST_BOXES ? [] : [stack(name)]));
  const missing = names.filter((name) => !drawn.has(name)).length;
  if (missing) stacks.push(element("span", "faint", `and ${missing} more`));
  if (!stacks.length && !bounds) stacks.push(element("span", "faint", "nothing is known of any object"));
  fill(byId("stacks"), stacks);
}

function drawMap(time, beliefs) {
  const found = arrangement(beliefs);
  byId("map").style.display = bounds ? "" : "none";
  drawStacks(found);
  if (bounds) drawMetric(time, found);
}
