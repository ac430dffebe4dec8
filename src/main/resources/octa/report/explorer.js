"use strict";
// Names reach the page only through textContent. Only the rows in view are in the document.
const ROW_HEIGHT = 32;
const MAX_HEIGHT = 8e6; // Browsers cut a taller element short; past this, scrolling is scaled.
const FOLDERS_AT_ONCE = 200;
const MOST_PRINTED = 5000;
const CHARACTER_WIDTH = 7.6;
const STATUSES = ["different", "missing", "error", "same"];

const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en-US");
// A Mac may store "é" as two characters, which nobody types.
const searchable = (text) => text.normalize("NFC").toLowerCase();
const data = JSON.parse(byId("data").textContent);
const moves = new Map(data.moves.flatMap(([from, to]) => [[from, `moved to ${to}`], [to, `moved from ${from}`]]));
const rows = data.rows.map(([path, status, reason, copies]) => ({
  path,
  status,
  reason: moves.get(path) ?? reason,
  copies,
  lower: searchable(path),
}));

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// The rows

const list = byId("rows");
const search = byId("search");
const lacking = byId("lacking");
const boxes = [...document.querySelectorAll("input[name=status]")];
let shown = [];
let current = -1;
let prefix = "";

function filter() {
  const wanted = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
  const words = searchable(search.value).split(/\s+/).filter(Boolean);
  const matching = rows.filter(
    (row) =>
      row.path.startsWith(prefix) &&
      words.every((word) => row.lower.includes(word)) &&
      (lacking.value === "" || row.copies[lacking.value][0] === "absent"),
  );
  shown = matching.filter((row) => wanted.has(row.status));
  const hidden = matching.length - shown.length;
  byId("count").textContent = `${count(shown.length)} of ${count(rows.length)} rows${prefix && ` in ${prefix}`}`;
  byId("nothing").hidden = shown.length > 0;
  byId("nothing").textContent = hidden ? `The status filter hides ${count(hidden)} that match.` : "No file matches.";
  byId("spacer").style.height = `${Math.min(shown.length * ROW_HEIGHT, MAX_HEIGHT)}px`;
  list.scrollTop = 0;
  select(-1);
}

function scale() {
  const room = list.scrollHeight - list.clientHeight;
  return shown.length * ROW_HEIGHT > MAX_HEIGHT ? (shown.length * ROW_HEIGHT - list.clientHeight) / room : 1;
}

/** A path in two parts, of which only the first is cut. The second is the file's name, as far as `room` columns hold it. */
function pathElement(path, room) {
  const characters = [...path];
  let split = characters.length;
  let columns = 0;
  while (split > 0 && columns < room && characters[split] !== "/") {
    // East Asian characters and emoji are twice as wide.
    columns += characters[--split] < "\u1100" ? 1 : 2;
  }
  const node = element("code", "", ...[characters.slice(0, split), characters.slice(split)].map((part) => element("span", "", part.join(""))));
  node.style.setProperty("--name", `${columns + 1}ch`);
  node.title = path;
  return node;
}

function rowElement(row, path) {
  return element("div", "row", element("span", `tag ${row.status}`, row.status), path, element("span", "soft", row.reason));
}

function draw() {
  const pathWidth = (list.clientWidth - 125) * (matchMedia("(max-width: 760px)").matches ? 1 : 0.55);
  const room = Math.floor(pathWidth / CHARACTER_WIDTH) - 6;
  const top = list.scrollTop * scale();
  const first = Math.floor(top / ROW_HEIGHT);
  const lines = shown.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 1).map((row, offset) => {
    const line = rowElement(row, pathElement(row.path, room));
    line.id = `row-${first + offset}`;
    line.role = "option";
    line.ariaPosInSet = first + offset + 1;
    line.ariaSetSize = shown.length;
    line.ariaSelected = first + offset === current;
    line.onmousedown = (event) => {
      event.preventDefault();
      select(first + offset);
      list.focus();
    };
    return line;
  });
  byId("window").style.transform = `translateY(${list.scrollTop - (top - first * ROW_HEIGHT)}px)`;
  byId("window").replaceChildren(...lines);
}

function select(index) {
  current = index;
  const row = shown[index];
  byId("detail").hidden = !row;
  list.setAttribute("aria-activedescendant", row ? `row-${index}` : "");
  if (row) {
    const top = Math.min(list.scrollTop * scale(), index * ROW_HEIGHT);
    list.scrollTop = Math.max(top, (index + 1) * ROW_HEIGHT - list.clientHeight) / scale();
    describe(row);
  }
  draw();
  if (row) {
    byId("detail").scrollIntoView({ block: "nearest" });
  }
}

function describe(row) {
  byId("detail-path").textContent = row.path;
  byId("detail-reason").textContent = row.reason;
  const lines = row.copies.map(([state, size, modified], index) =>
    element(
      "tr",
      "",
      element("th", "", data.labels[index]),
      element("td", "number", state !== "listed" ? state : size === null ? "unknown" : count(size)),
      element("td", "", modified === null ? "" : new Date(modified * 1000).toISOString().slice(0, 19).replace("T", " ")),
    ),
  );
  byId("copies").replaceChildren(...lines);
}

/** Where a key leads in a list, or undefined for any other key. */
function step(key, at, length, page) {
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + page, PageUp: at - page, Home: 0, End: length - 1 }[key];
  return to === undefined ? undefined : Math.max(0, Math.min(to, length - 1));
}

list.onkeydown = (event) => {
  const to = step(event.key, current, shown.length, Math.floor(list.clientHeight / ROW_HEIGHT));
  if (to !== undefined) {
    event.preventDefault();
    select(to);
  }
};
list.onscroll = draw;
addEventListener("resize", draw);
search.oninput = filter;
search.onkeydown = (event) => {
  if (event.key === "Enter" || event.key === "ArrowDown") {
    event.preventDefault();
    select(0);
    list.focus();
  }
};
[lacking, ...boxes].forEach((choice) => (choice.onchange = filter));
// Paper cannot scroll, so it gets every row that the filters let through.
addEventListener("beforeprint", () => {
  const rest = shown.length - MOST_PRINTED;
  byId("printed").replaceChildren(
    ...shown.slice(0, MOST_PRINTED).map((row) => rowElement(row, element("code", "", row.path))),
    rest > 0 ? element("p", "note", `${count(rest)} more rows are not printed.`) : "",
  );
});
addEventListener("afterprint", () => byId("printed").replaceChildren());
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
    search.select();
  }
});

// The folder tree

function newFolder(name, parent) {
  const counts = Object.fromEntries(STATUSES.map((status) => [status, 0]));
  const place = parent ? { prefix: `${parent.prefix}${name}/`, level: parent.level + 1 } : { prefix: "", level: 1 };
  return { name, parent, ...place, counts, children: new Map(), open: !parent, room: FOLDERS_AT_ONCE };
}

const root = newFolder("All files");
for (const row of rows) {
  let folder = root;
  folder.counts[row.status]++;
  for (const name of row.path.split("/").slice(0, -1)) {
    if (!folder.children.has(name)) {
      folder.children.set(name, newFolder(name, folder));
    }
    folder = folder.children.get(name);
    folder.counts[row.status]++;
  }
}

const tree = byId("tree");
const needsAttention = ({ counts }) => counts.different + counts.missing + counts.error > 0;
let items = [];

/** A folder and what is open below it, those that need attention first. A long list ends with a way to the rest. */
function unfolded(folder) {
  const children = folder.open ? [...folder.children.values()].sort((a, b) => needsAttention(b) - needsAttention(a)) : [];
  const rest = children.length - folder.room;
  const more = rest > 0 ? [{ name: `${count(rest)} more…`, parent: folder, level: folder.level + 1 }] : [];
  return [folder, ...children.slice(0, folder.room).flatMap(unfolded), ...more];
}

function drawTree(focused) {
  items = unfolded(root);
  const lines = items.map((item, index) => {
    const line = element("div", "", element("span", "twist"), element("span", "name", item.name));
    for (const status of STATUSES.filter((status) => item.counts?.[status])) {
      const tag = element("span", `tag ${status}`, count(item.counts[status]));
      tag.title = tag.ariaLabel = `${count(item.counts[status])} ${status}`;
      line.append(tag);
    }
    line.title = item.prefix ?? "";
    line.role = "treeitem";
    line.ariaLevel = item.level;
    line.ariaSelected = item.prefix === prefix;
    line.ariaExpanded = item.children?.size ? item.open : null;
    line.tabIndex = index === (focused ?? 0) ? 0 : -1;
    line.style.setProperty("--level", item.level);
    line.onclick = (event) => choose(index, event.target.className === "twist" || item.prefix === prefix ? !item.open : true);
    return line;
  });
  tree.replaceChildren(...lines);
  lines[focused]?.focus();
}

function choose(index, open) {
  const item = items[index];
  if (item.counts) {
    item.open = open;
    prefix = item.prefix;
    filter();
  } else {
    item.parent.room += FOLDERS_AT_ONCE;
  }
  drawTree(index);
}

tree.onkeydown = (event) => {
  const at = [...tree.children].indexOf(event.target);
  const item = items[at];
  const to = step(event.key, at, items.length, Math.floor(tree.clientHeight / ROW_HEIGHT));
  if (to !== undefined) {
    choose(to, items[to].open);
  } else if (event.key === "ArrowRight" || event.key === "Enter") {
    choose(at, true);
  } else if (event.key === "ArrowLeft") {
    const closes = (item.open && item.children.size) || !item.parent;
    choose(closes ? at : items.indexOf(item.parent), !closes);
  } else {
    return;
  }
  event.preventDefault();
};

byId("explorer").hidden = false;
drawTree();
filter();
// The panes keep one height, so that filtering does not move the page.
byId("explorer").style.setProperty("--height", `${Math.max(shown.length, items.length) * ROW_HEIGHT + 2}px`);
draw();
