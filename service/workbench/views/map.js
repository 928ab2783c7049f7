// The map of clusters, on a canvas, since there may be thousands.
import { get } from "../lib/api.js";
import { count, h, plural } from "../lib/dom.js";
import { empty, titleOf } from "../lib/parts.js";
import { go, ofModel } from "../lib/route.js";

const MARGIN = 44;
const MOST_LABELS = 70;

function draw(canvas, points, view, chosen) {
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const [blue, amber, ink, paper] = ["--blue-dot", "--amber-dot", "--ink", "--surface"].map((name) =>
    style.getPropertyValue(name),
  );
  const largest = Math.min(26, Math.sqrt((width * height) / points.length) * 1.2) * view.zoom ** 0.3;
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const point of points) {
    point.left = (MARGIN + point.x * (width - 2 * MARGIN)) * view.zoom + view.x;
    point.top = (MARGIN + point.y * (height - 2 * MARGIN)) * view.zoom + view.y;
    point.radius = 1.5 + largest * (point.instances / points[0].instances) ** 0.4;
    pen.beginPath();
    pen.arc(point.left, point.top, point.radius, 0, 2 * Math.PI);
    [pen.fillStyle, pen.globalAlpha] = [point.class ? blue : amber, point === chosen ? 1 : 0.55];
    pen.fill();
  }
  Object.assign(pen, { globalAlpha: 1, font: `500 12px ${style.fontFamily}`, textAlign: "center", lineJoin: "round" });
  Object.assign(pen, { fillStyle: ink, strokeStyle: paper, lineWidth: 3 });
  const boxes = [];
  for (const point of chosen ? [chosen, ...points] : points) {
    if (boxes.length >= MOST_LABELS) break;
    if (point.left < 0 || point.left > width || point.top < 0 || point.top > height) continue;
    const half = pen.measureText(titleOf(point)).width / 2 + 5;
    const [x, y] = [Math.max(half, Math.min(width - half, point.left)), point.top + point.radius + 12];
    if (boxes.some((box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < 20)) continue;
    boxes.push({ x, y, half });
    pen.strokeText(titleOf(point), x, y);
    pen.fillText(titleOf(point), x, y);
  }
}

function nearest(points, distance) {
  const best = points.reduce((one, other) => (distance(other) < distance(one) ? other : one));
  return distance(best) < Infinity ? best : null;
}

export async function mapView() {
  const { items: points } = await get(ofModel`map`);
  if (!points.length) return empty("No clusters", "This model was trained on no verb instance.");
  const view = { zoom: 1, x: 0, y: 0 };
  const label = "Map of clusters. Arrow keys move between clusters, Enter opens one, and plus and minus zoom.";
  const canvas = h("canvas.map", { tabindex: 0, role: "application", "aria-label": label });
  const hint = "Drag to move, scroll to zoom, click to open.";
  const caption = h("span.muted", { "aria-live": "polite" }, hint);
  let [chosen, dragged] = [null, 0];
  const redraw = () => draw(canvas, points, view, chosen);
  const choose = (point) => {
    if (point === chosen) return;
    chosen = point;
    caption.textContent = point ? `${titleOf(point)} · ${plural(point.instances, "instance")}` : hint;
    canvas.classList.toggle("pointing", Boolean(point));
    redraw();
  };
  const pan = (x, y) => {
    view.x = Math.min(0, Math.max(canvas.clientWidth * (1 - view.zoom), x));
    view.y = Math.min(0, Math.max(canvas.clientHeight * (1 - view.zoom), y));
    redraw();
  };
  const zoom = (factor, x = chosen?.left ?? canvas.clientWidth / 2, y = chosen?.top ?? canvas.clientHeight / 2) => {
    factor = Math.min(40, Math.max(1, view.zoom * factor)) / view.zoom;
    view.zoom *= factor;
    pan(x - (x - view.x) * factor, y - (y - view.y) * factor);
  };
  const under = (event) =>
    nearest(points, (point) => {
      const distance = Math.hypot(point.left - event.offsetX, point.top - event.offsetY);
      return distance < point.radius + 6 ? distance : Infinity;
    });
  const open = (point) => point && go(["clusters", point.cluster]);
  const toward = ([x, y]) =>
    nearest(points, (point) => {
      const [across, down] = [point.left - chosen.left, point.top - chosen.top];
      return across * x + down * y > 0 ? across * x + down * y + 2 * Math.abs(across * y + down * x) : Infinity;
    });

  canvas.onpointerdown = () => (dragged = 0);
  canvas.onpointermove = (event) => {
    if (!event.buttons) return choose(under(event));
    dragged += Math.hypot(event.movementX, event.movementY);
    pan(view.x + event.movementX, view.y + event.movementY);
  };
  canvas.onclick = (event) => dragged < 5 && open(under(event));
  canvas.onwheel = (event) => (
    event.preventDefault(),
    zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY)
  );
  canvas.onkeydown = (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
    if (event.key === "Enter") open(chosen);
    if (factor && !event.ctrlKey && !event.metaKey) zoom(factor);
    if (!way) return;
    event.preventDefault();
    choose(chosen ? (toward(way) ?? chosen) : points[0]);
    pan(view.x + canvas.clientWidth / 2 - chosen.left, view.y + canvas.clientHeight / 2 - chosen.top);
  };
  new ResizeObserver(redraw).observe(canvas);

  const classes = points.filter((point) => point.class).length;
  return [
    h(
      "header",
      h("h1", "Map of clusters"),
      h("p.muted", "Clusters with like arguments lie together. Larger ones hold more instances."),
    ),
    h(
      "section.panel",
      h(
        "header",
        h("span.legend.class", plural(classes, "class", "classes")),
        h("span.legend.discovered", `${count(points.length - classes)} discovered`),
        h("span.push", caption),
        h("button.small", { "aria-label": "Zoom in", onclick: () => zoom(1.6) }, "+"),
        h("button.small", { "aria-label": "Zoom out", onclick: () => zoom(1 / 1.6) }, "−"),
      ),
      canvas,
    ),
  ];
}
