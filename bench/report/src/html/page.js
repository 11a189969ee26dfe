// The page, section by section.

const data = JSON.parse(document.getElementById("data").textContent);
const { report } = data;
const section = (title, note, ...content) => h("section", {}, h("h2", {}, title), note && h("p", { class: "faint" }, note), content);
const warnings = (all) => all.map((text) => h("p", { class: "warning" }, prose(text)));
const asNumber = (show) => Object.assign((value, row) => show(value, row), { isNumber: true });
const spot = (it) => it && [code(`${it.source}:${it.line}`), it.code && h("div", { class: "faint" }, code(it.code))];
const lineColumn = (title, of) => [title, (row) => of(row) && `${of(row).source}:${String(of(row).line).padStart(7)}`, (_, row) => spot(of(row))];
const callColumn = ["Call", (row) => row.name, (name, row) => [h("b", {}, name), h("div", { class: "faint" }, code(chainText(row.chain)))]];
const keys = [["script", "script"], ["api", "engine call"], ["engine", "engine"]];
const legend = () => h("p", {}, keys.map(([style, text]) => h("span", { class: `key ${style}` }, text)));
const untraced = report.coverage.traced_frames ? "None." : "Unknown: no measured frame is traced.";

function head() {
  const { project, settings, machine } = report.run;
  const { frames, process } = report;
  document.title = `Profile of ${project}`;
  const facts = [settings.scene, data.display, `${settings.clock} clock`, settings.sim && `--sim ${settings.sim}`, settings.deep && "--deep",
    `${machine.cores} cores of ${machine.cpu ?? "an unknown CPU"}`, report.coverage.gpu];
  const cards = [["Frames", number(frames.measured)], ["Median", ms(frames.frame_ms?.median)], ["99th percentile", ms(frames.frame_ms?.p99)],
    ["Worst", ms(frames.frame_ms?.max)], ["Hitches", number(frames.hitches)], !settings.headless && ["GPU", ms(frames.gpu_ms?.median)],
    ["Peak memory", bytes(process.peak_rss_bytes)]];
  return [
    h("h1", {}, document.title, report.partial && " (partial)"),
    h("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
    warnings(data.gaps),
    report.budget?.met === false && warnings([`The 99th percentile is above the budget of ${ms(report.budget.budget_ms)}.`]),
    h("div", { class: "cards" }, cards.filter(Boolean).map(([title, value]) => h("div", {}, title, h("b", {}, value)))),
    h("ul", {}, report.findings.map((text) => h("li", {}, prose(text)))),
  ];
}

function comparison(all) {
  const sides = [["Baseline", all.baseline], ["Candidate", all.candidate]];
  const top = most(sides.flatMap(([, side]) => side.series.map((it) => it[1])));
  const signed = (show) => asNumber(known((value) => `${value > 0 ? "+" : ""}${show(value)}`));
  const verdict = (text, row) => h("span", { class: row.failed ? "bad" : "" }, text);
  return section("Comparison", null,
    h("p", { class: all.verdict === "passed" ? "good" : "bad" }, all.headline),
    warnings([...all.mismatches, ...all.notes]),
    table([["Time", (it) => it.name], ["Baseline", (it) => it.baseline_ms, ms], ["Candidate", (it) => it.candidate_ms, ms],
      ["Machine", (it) => it.machine, signed(percent)], ["Change at equal speed", (it) => it.change, signed(percent)], ["Noise", (it) => it.noise, percent], ["Result", (it) => it.result, verdict]], all.times),
    h("div", { class: "pair" }, sides.map(([title, side]) => h("div", {},
      h("h3", {}, `${title}: `, code(side.folder)),
      frameChart(side.series, { target: report.frames.target_ms, width: 605, top }),
      h("p"),
      flameGraph(side.chains)))),
    h("h3", {}, "Chains, by the change of their self time"),
    table([["Chain", (it) => chainText(it.chain), code], lineColumn("Line", (it) => it.line), ["Baseline", (it) => it.baseline_ms, ms],
      ["Candidate", (it) => it.candidate_ms, ms], ["Change", (it) => it.candidate_ms - it.baseline_ms, signed(ms)]], all.chains),
    h("h3", {}, "Counters"),
    table([["Counter", (it) => it.name], ["Baseline", (it) => it.baseline?.[1], number], ["Candidate", (it) => it.candidate?.[0], number],
      ["Result", (it) => it.result, verdict]], all.counters));
}

const estimated = asNumber((value, row) => `${row.estimated ? "~" : ""}${ms(value)}`);
document.querySelector("main").append(h("div", {},
  head(),
  data.comparison && comparison(data.comparison),
  section("Frame times", "Hitches are red, and markers purple.",
    frameChart(data.series, { target: report.frames.target_ms, markers: data.markers }),
    h("h3", {}, "What causes the hitches"),
    table([callColumn, lineColumn("Line", (it) => it.hitch_line), ["Hitches", (it) => it.frames.length, number],
      ["Period", (it) => it.period, asNumber((it) => (it ? `${it} frames` : ""))], ["Most added", (it) => it.worst_excess_ms, ms]], report.hitches, untraced)),
  section("Hot spots", "Means of a frame, summed over threads. Click a heading to sort. ~ marks a time that comes from samples.",
    table([callColumn, lineColumn("Hottest line", (it) => it.hottest_line), ["Self", (it) => it.self_ms_per_frame, estimated],
      ["Inclusive", (it) => it.inclusive_ms_per_frame, ms], ["Calls", (it) => it.calls_per_frame, number],
      ["Allocations", (it) => it.allocations_per_frame, number], ["Bytes", (it) => it.allocated_bytes_per_frame, bytes],
      lineColumn("Allocating line", (it) => it.allocating_line)], data.hotspots, untraced)),
  section("Flame graph", "Click a box to zoom in, and the top one to zoom out.", legend(),
    flameGraph(data.hotspots.map((it) => [it.chain, it.category, it.self_ms_per_frame]))),
  section("Threads", data.timelines.length ? "Scripts' calls show if they were timed and took 20 µs or more." : untraced,
    data.timelines.map((it) => timeline(it, report.coverage.threads, data.names)),
    h("div", { class: "pair" },
      h("div", {}, h("h3", {}, "Critical path"), table([["Job", (it) => it.name], ["A frame", (it) => it.ms_per_frame, ms], ["Share", (it) => it.share, percent],
        ["Threads", (it) => it.threads, asNumber((it) => it?.toFixed(1))]], report.critical_path.filter((it) => it.share >= 0.001), untraced)),
      h("div", {}, h("h3", {}, "Cores"), table([["Thread", (it) => it.thread, code], ["Idle", (it) => it.idle_share, percent]], report.cores)))),
  section("Lanes", null,
    table([["Script", (it) => it.source, code], ["Hook", (it) => it.hook], ["Lane", (it) => it.lane],
      ["A frame", (it) => it.ms_per_frame, asNumber((it) => (isKnown(it) || !report.coverage.traced_frames ? ms(it) : "did not run"))],
      ["What keeps it on one thread", (it) => it.reason?.source, (_, it) => it.reason && [spot(it.reason), " ", prose(it.reason.message)]]], report.lanes)),
  section("Retained memory", "By where it was allocated.",
    table([["Chain", (it) => chainText(it.chain), code], lineColumn("Line", (it) => it.source && { source: it.source, line: it.statement_line ?? it.line }),
      ["After the last frame", (it) => it.retained_bytes, bytes],
      ["Growth", (it) => (isKnown(it.warm_bytes) && isKnown(it.retained_bytes) ? it.retained_bytes - it.warm_bytes : null), bytes],
      ["At exit", (it) => it.outstanding_bytes, bytes]], report.retained ?? [], "Unknown: this is written when the game ends.")),
  section("Markers", null,
    table([["Label", (it) => it.label, code], ["Points", (it) => it.points, number], ["Ranges", (it) => it.ranges, number],
      ["In ranges", (it) => it.total_ms, asNumber((it) => isKnown(it) && ms(it))],
      ["Mean frame there", (it) => it.mean_frame_ms, asNumber((it) => isKnown(it) && ms(it))]], report.markers))));
