// The loss curve and the heatmap, for the scrubber and for code that runs in the page. A null is a missing number.

const svgText = (x, y, words, more = {}) =>
  svg("text", { x, y, fill: "currentColor", "text-anchor": "middle", ...more }, String(words));

// `chosen` is the curve to stress, and `now` an epoch to mark on it.
function lossChart(curves, chosen, epochs, now = null) {
  const highest = Math.max(1e-9, ...curves.flat()), unit = 10 ** Math.floor(Math.log10(highest));
  const ticks = Math.ceil(highest / unit);
  const x = (at) => 45 + (240 * at) / epochs, y = (loss) => 255 - (240 * Math.max(loss, 0)) / (ticks * unit);
  const line = (curve) => svg("polyline", {
    points: curve.flatMap((loss, at) => (loss === null ? [] : `${x(((at + 1) * epochs) / curve.length)},${y(loss)}`)).join(" "),
    fill: "none", stroke: curve === chosen ? "#2b93d1" : "#8888", "stroke-width": curve === chosen ? 2.5 : 1,
  });
  const tick = (loss) => (loss >= 1e4 ? loss.toExponential(0) : +loss.toPrecision(2));
  return svg("svg", { viewBox: "0 0 300 300", role: "img", "aria-label": "Loss against epoch" },
    svg("path", { d: "M45 15V255H285", fill: "none", stroke: "currentColor" }),
    Array.from({ length: ticks + 1 }, (_, at) => svgText(41, y(at * unit) + 4, tick(at * unit), { "text-anchor": "end" })),
    [0, Math.round(epochs / 2), epochs].map((at) => svgText(x(at), 270, at)),
    svgText(165, 290, "epoch"), svgText(-135, 10, "mean loss", { transform: "rotate(-90)" }),
    curves.map(line),
    now === null ? [] : svg("path", { d: `M${x(now)} 15V255`, stroke: "currentColor", "stroke-dasharray": "3" }),
    now ? svg("circle", { cx: x(now), cy: y(chosen[now - 1]), r: 4, fill: "#2b93d1" }) : []);
}

function heatmap(words, cosines) {
  const side = 230 / words.length, place = (at) => 66 + side * at, scale = Math.min(1, side / 23);
  const cell = (value, at) => {
    const x = place(at % words.length), y = place(Math.floor(at / words.length));
    return [svg("rect", { x, y, width: side - 1, height: side - 1, fill: value === null ? "#8883" : tint(value * 0.8) }),
      svgText(x + side / 2, y + side / 2 + 3 * scale, value?.toFixed(1) ?? "–", { "font-size": 9 * scale })];
  };
  const size = { "font-size": Math.min(11, side) };
  return svg("svg", { viewBox: "0 0 300 300", role: "img", "aria-label": "Cosines between the words" },
    cosines.flatMap(cell),
    words.map((word, at) => svgText(62, place(at + 0.5) + 3, word, { ...size, "text-anchor": "end" })),
    words.map((word, at) => svgText(-62, place(at + 0.5) + 3, word, { ...size, "text-anchor": "start", transform: "rotate(-90)" })));
}
