// Draws a picture to post. A canvas has the phone's own fonts, and shapes Persian as a page does.

/**
 * @typedef {{name: string, cells: string[], mark?: string, art?: string, note?: string, bright?: boolean}} Row
 * @typedef {{heading: string, columns: string[], rows: Row[]}} Section
 * @typedef {{title: string, lead: string, sections: Section[], footer: string[]}} Picture
 * @typedef {{size: number, colour?: string, bold?: boolean}} Style
 */

const WIDTH = 1080;
const MARGIN = 60;
const COLUMN = 130;
const ROW = 84;
const NOTED_ROW = 116;
const ART_WIDTH = 80;
const LOGO_HEIGHT = 150;

const image = /** @type {HTMLImageElement} */ (document.getElementById("picture"));
/** @type {Picture} */
const picture = JSON.parse(image.dataset.picture ?? "");
const page = getComputedStyle(document.body);
const rtl = page.direction === "rtl";
const logo = Object.assign(new Image(), { src: "/logo.png" });
const canvas = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {string} name */
const colour = (name) => page.getPropertyValue(`--${name}`);
/** From the edge at which a line begins. @param {number} distance */
const across = (distance) => (rtl ? WIDTH - distance : distance);

/** @param {Style} style */
function use({ size, colour: name = "cream", bold = false }) {
  pen.font = `${bold ? 700 : 400} ${size}px ${page.fontFamily}`;
  pen.fillStyle = colour(name);
  pen.direction = rtl ? "rtl" : "ltr";
  pen.textBaseline = "middle";
}

/** One line, made smaller until it fits.
 * @param {string} text @param {number} x @param {number} y @param {number} room @param {Style} style
 * @param {CanvasTextAlign} align */
function write(text, x, y, room, style, align = "center") {
  use(style);
  use({ ...style, size: style.size * Math.max(0.6, Math.min(1, room / pen.measureText(text).width)) });
  pen.textAlign = align;
  pen.fillText(text, across(x), y, room);
}

/** Centred lines. Gives the height below them. @param {string} text @param {number} y @param {Style} style */
function paragraph(text, y, style) {
  const room = WIDTH - 2 * MARGIN;
  const lines = [""];
  use(style);
  for (const word of text.split(" ")) {
    const longer = `${lines[lines.length - 1]} ${word}`.trim();
    if (pen.measureText(longer).width > room && longer !== word) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  const height = style.size * 1.55;
  lines.forEach((line, at) => write(line, WIDTH / 2, y + (at + 0.5) * height, room, style));
  return y + lines.length * height;
}

/** @param {number} y @param {number} height @param {string} fill */
function band(y, height, fill) {
  pen.fillStyle = fill;
  pen.fillRect(MARGIN, y, WIDTH - 2 * MARGIN, height);
}

function awning() {
  const stripe = WIDTH / 15;
  for (let at = 0; at < 15; at++) {
    pen.fillStyle = colour(at % 2 ? "paper" : "wine");
    pen.beginPath();
    pen.ellipse((at + 0.5) * stripe, 0, stripe / 2, 48, 0, 0, Math.PI);
    pen.fill();
  }
}

/** Gives the height below it. @param {number} y */
function drawLogo(y) {
  if (!logo.naturalWidth) return y;
  const scale = Math.min(LOGO_HEIGHT / logo.naturalHeight, WIDTH / 2 / logo.naturalWidth);
  const [width, height] = [logo.naturalWidth * scale, logo.naturalHeight * scale];
  pen.drawImage(logo, (WIDTH - width) / 2, y, width, height);
  return y + height + 12;
}

/** A portrait as an image, which cannot see the page's style sheets. @param {string} id */
async function portrait(id) {
  const art = document.getElementById(id)?.closest("svg");
  const [ink, paper] = [colour("ink"), colour("paper")];
  const shapes = [...art?.children ?? []].map((part) => new XMLSerializer().serializeToString(part)).join("")
    .replace(/class="ink"/g, `fill="${ink}"`)
    .replace(/class="chalk"/g, `fill="none" stroke="${paper}" stroke-width="1.2"`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="192" fill="${paper}" stroke="${ink}"
    stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">
    <rect width="160" height="192" fill="#bba57a"/>${shapes}<use href="#${id}"/></svg>`;
  const drawn = new Image();
  drawn.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return drawn.decode().then(() => drawn, () => null);
}

/** @param {Section} section @param {number} y @param {Map<string, HTMLImageElement | null>} art */
function drawSection({ heading, columns, rows }, y, art) {
  /** @param {number} at */
  const columnAt = (at) => WIDTH - MARGIN - (columns.length - at - 0.5) * COLUMN;
  write(heading, MARGIN, y + 36, WIDTH - 2 * MARGIN, { size: 38, colour: "brass", bold: true }, "start");
  columns.forEach((text, at) => write(text, columnAt(at), y + 36, COLUMN - 8, { size: 28, colour: "dim" }));
  band((y += 72), 3, colour("line"));
  for (const row of rows) {
    const height = row.note ? NOTED_ROW : ROW;
    const middle = y + height / 2;
    const face = row.art && art.get(row.art);
    const start = MARGIN + 90 + (face ? ART_WIDTH + 20 : 0);
    const room = WIDTH - MARGIN - columns.length * COLUMN - start - 10;
    const style = { size: 40, bold: row.bright, colour: row.bright ? "brass" : "cream" };
    if (row.bright) band(y + 3, height - 3, "#dcb05a22");
    if (face) pen.drawImage(face, across(MARGIN + 90 + ART_WIDTH / 2) - ART_WIDTH / 2, middle - 46, ART_WIDTH, 96);
    write(row.mark ?? "", MARGIN + 40, middle, 70, { ...style, size: 34 });
    // Isolated, so that a name keeps its own direction.
    write(`\u2068${row.name}\u2069`, start, row.note ? middle - 22 : middle, room, style, "start");
    write(row.note ?? "", start, middle + 28, room, { size: 28, colour: "dim" }, "start");
    row.cells.forEach((text, at) => write(text, columnAt(at), middle, COLUMN - 8, { ...style, size: 36 }));
    band((y += height), 1, "#4d3d2b");
  }
  return y + 24;
}

/** Gives the height that it took. @param {Map<string, HTMLImageElement | null>} art */
function draw(art) {
  pen.fillStyle = colour("night");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  awning();
  let y = paragraph(image.dataset.brand ?? "", drawLogo(76), { size: 36, colour: "dim", bold: true });
  y = paragraph(picture.title, y, { size: 68, colour: "brass", bold: true });
  y = paragraph(picture.lead, y, { size: 36 }) + 16;
  for (const section of picture.sections) y = drawSection(section, y, art);
  for (const line of picture.footer) y = paragraph(line, y, { size: 27, colour: "dim" });
  return y + MARGIN;
}

async function show() {
  /** @type {Set<string>} */
  const ids = new Set();
  for (const { rows } of picture.sections) for (const { art } of rows) if (art) ids.add(art);
  const art = new Map();
  for (const id of ids) art.set(id, await portrait(id));
  await logo.decode().catch(() => {}); // there may be none
  // A canvas does not wait for its font.
  for (const weight of [400, 700]) await document.fonts.load(`${weight} 1px Vazirmatn`, "س").catch(() => {});
  canvas.width = WIDTH;
  canvas.height = draw(art); // the first pass only measures
  draw(art);
  image.src = canvas.toDataURL("image/png");
  document.getElementById("save")?.setAttribute("href", image.src);
}

show();
