/* The script of an exported web page. It replays the frames that Espalier has recorded, turns the pages of a
 * lesson, and keeps the reader's answers. app/handout/web-film.h describes the data. */
"use strict";

const STEP_MILLISECONDS = 800;
const STAGE_MILLISECONDS = 450;
const LINE_SLACK = 3;

const data = JSON.parse(document.getElementById("data").textContent);
const tip = document.getElementById("tip");
const phone = matchMedia("(max-width: 699px)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function clamp(value, least, greatest) {
  return Math.max(least, Math.min(greatest, value));
}

/** Puts the numbers in the places of "%u". */
function fill(text, ...numbers) {
  return text.replace(/%u/g, () => numbers.shift());
}

function countSteps(film) {
  return (film.frames.length - 1) / film.rate;
}

function distanceToLine(region, x, y) {
  const length = region.width ** 2 + region.height ** 2 || 1;
  const along = clamp(((x - region.x) * region.width + (y - region.y) * region.height) / length, 0, 1);
  return Math.hypot(region.x + along * region.width - x, region.y + along * region.height - y);
}

/** One figure: shows a frame, and reads out its parts. */
class Picture {
  constructor(figure, films) {
    this.films = films;
    this.frame = figure.querySelector(".frame");
    this.fit = figure.querySelector(".fit");
    this.frame.innerHTML = "<svg><g></g><path class='pointed'></path></svg>";
    this.svg = this.frame.firstChild;
    this.pointed = -1;
    this.fit.addEventListener("click", () => {
      this.fit.setAttribute("aria-pressed", this.frame.classList.toggle("fitted"));
    });
    this.svg.addEventListener("pointermove", (event) => this.follow(event));
    this.svg.addEventListener("click", (event) => this.follow(event));
    this.svg.addEventListener("pointerleave", () => this.point(-1));
    this.frame.addEventListener("blur", () => this.point(-1));
    this.frame.addEventListener("keydown", (event) => this.onKey(event));
  }

  get film() {
    return phone.matches ? this.films.narrow : this.films.wide;
  }

  /** Shows the moment `time` of the trained network, or the end at an earlier stage of training. */
  show(time, stage) {
    const film = (this.film.stages && this.film.stages[stage]) || this.film;
    const runs = film.frames[clamp(Math.round(time * film.rate), 0, film.frames.length - 1)];
    if (film !== this.shown) {
      this.shown = film;
      this.svg.setAttribute("viewBox", `0 0 ${film.width} ${film.height}`);
      this.svg.style.minWidth = `${film.least}px`;
      this.svg.style.maxWidth = `${Math.max(film.width, film.least)}px`;
      this.regions = [];
      for (let i = 0; i < film.regions.length; i += 6) {
        const [x, y, width, height, isLine, text] = film.regions.slice(i, i + 6);
        this.regions.push({ x, y, width, height, isLine, text });
      }
      this.point(-1);
    }
    if (runs !== this.runs) {
      this.runs = runs;
      let elements = "";
      for (let i = 0; i < runs.length; i += 2) {
        elements += data.pool.slice(runs[i], runs[i] + runs[i + 1]).join("");
      }
      this.svg.firstChild.innerHTML = elements;
    }
    this.fit.hidden = film.least <= this.frame.clientWidth;
  }

  /** If the picture is wider than the screen, scrolls to where a step happens. */
  bringIntoSight(step) {
    const x = this.film.focus ? this.film.focus[step] : null;
    if (x !== null && this.frame.scrollWidth > this.frame.clientWidth) {
      const left = (x * this.frame.scrollWidth) / this.film.width - this.frame.clientWidth / 2;
      this.frame.scrollTo({ left, behavior: calm.matches ? "auto" : "smooth" });
    }
  }

  /** Later regions lie on top, and a line wins over the box below it. */
  pick(x, y) {
    let line = -1;
    let slack = LINE_SLACK;
    for (let i = this.regions.length - 1; i >= 0; i--) {
      const region = this.regions[i];
      if (region.isLine) {
        const distance = distanceToLine(region, x, y);
        [line, slack] = distance < slack ? [i, distance] : [line, slack];
      } else if (x >= region.x && x <= region.x + region.width && y >= region.y && y <= region.y + region.height) {
        return line >= 0 ? line : i;
      }
    }
    return line;
  }

  follow(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    this.point(this.pick(at.x, at.y), { x: event.clientX, y: event.clientY });
  }

  /** Outlines a region and shows its read-out near `at`, or else near the region. -1 is none. */
  point(index, at) {
    const region = this.regions && this.regions[index];
    const outline = this.svg.lastChild;
    this.pointed = region ? index : -1;
    tip.hidden = !region;
    if (!region) {
      outline.removeAttribute("d");
      return;
    }
    const { x, y, width, height } = region;
    outline.setAttribute("d", region.isLine ? `M${x} ${y}l${width} ${height}` : `M${x} ${y}h${width}v${height}H${x}Z`);
    if (!at) {
      outline.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    const box = outline.getBoundingClientRect();
    const near = at || { x: box.left, y: box.bottom };
    tip.textContent = data.pool[region.text];
    const below = near.y + 16;
    tip.style.left = `${clamp(near.x, 4, document.documentElement.clientWidth - tip.offsetWidth - 4)}px`;
    tip.style.top = `${below + tip.offsetHeight < innerHeight ? below : near.y - tip.offsetHeight - 16}px`;
  }

  onKey(event) {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      this.point(-1);
    } else if (direction) {
      let index = this.pointed + direction;
      while (this.regions[index] && this.regions[index].isLine) {
        index += direction;
      }
      this.point(index);
      event.preventDefault();
    }
  }
}

/** The pictures of one step, with the timeline of their animation and the slider of training. */
class Exhibit {
  constructor(section, step) {
    this.pictures = [...section.querySelectorAll("figure")].map((figure, i) => new Picture(figure, step.pictures[i]));
    this.timeline = section.querySelector(".timeline");
    this.training = section.querySelector(".training");
    this.stageNames = step.stages || [""];
    this.stage = this.stageNames.length - 1;
    this.time = Math.min(step.time, this.nSteps);
    this.goal = null;

    const slider = this.timeline.querySelector("input");
    this.timeline.querySelector(".back").addEventListener("click", () => this.step(-1));
    this.timeline.querySelector(".forward").addEventListener("click", () => this.step(1));
    this.timeline.querySelector(".play").addEventListener("click", () => this.toggle());
    slider.addEventListener("input", () => this.jump(Number(slider.value), this.stageNames.length - 1));
    if (this.training) {
      const stages = this.training.querySelector("input");
      stages.addEventListener("input", () => this.jump(this.nSteps, Number(stages.value)));
      this.training.querySelector("button").addEventListener("click", () => this.replay(0));
    }
  }

  /** The picture whose steps the timeline counts. */
  get leader() {
    return this.pictures.find((picture) => countSteps(picture.film) > 0) || this.pictures[0];
  }

  get nSteps() {
    return countSteps(this.leader.film);
  }

  show() {
    const step = Math.min(Math.ceil(this.time - 1e-6), this.nSteps);
    for (const picture of this.pictures) {
      picture.show(countSteps(picture.film) === this.nSteps ? this.time : Infinity, this.stage);
    }
    this.timeline.hidden = this.nSteps === 0;
    if (this.nSteps > 0) {
      Object.assign(this.timeline.querySelector("input"), { max: this.nSteps, value: this.time });
      this.timeline.querySelector(".play").textContent = this.isPlaying ? data.words.pause : data.words.play;
      if (step !== this.captioned) {
        this.captioned = step;
        this.timeline.querySelector(".counter").textContent = fill(data.words.step, Math.max(step, 0), this.nSteps);
        this.timeline.querySelector(".caption").textContent = this.leader.film.captions[Math.max(step, 0)];
        this.leader.bringIntoSight(Math.max(step, 1));
      }
      this.timeline.querySelector(".caption").hidden = this.stage < this.stageNames.length - 1;
    }
    if (this.training) {
      this.training.querySelector("input").value = this.stage;
      this.training.querySelector("output").textContent = this.stageNames[this.stage];
    }
  }

  stop() {
    cancelAnimationFrame(this.animation);
    clearTimeout(this.timer);
    this.goal = null;
    this.isPlaying = false;
  }

  jump(time, stage) {
    this.stop();
    this.time = time;
    this.stage = stage;
    this.show();
  }

  moveTo(goal, isPlaying) {
    const [from, start] = [this.time, performance.now()];
    const advance = () => {
      const steps = (performance.now() - start) / STEP_MILLISECONDS;
      const done = calm.matches ? Math.floor(steps) + 1 : steps;
      this.time = goal > from ? Math.min(from + done, goal) : Math.max(from - 2 * done, goal);
      if (this.time === goal) {
        this.stop();
      } else {
        this.animation = requestAnimationFrame(advance);
      }
      this.show();
    };
    this.stop();
    Object.assign(this, { goal, isPlaying, stage: this.stageNames.length - 1 });
    advance();
  }

  /** A second press, while a step is still moving, finishes that one first. */
  step(direction) {
    if (this.goal !== null && !this.isPlaying) {
      this.time = this.goal;
    }
    const next = direction > 0 ? Math.floor(this.time) + 1 : Math.ceil(this.time) - 1;
    this.moveTo(clamp(next, 0, this.nSteps), false);
  }

  toggle() {
    if (this.isPlaying) {
      this.jump(this.time, this.stage);
    } else {
      this.time = this.time >= this.nSteps ? 0 : this.time;
      this.moveTo(this.nSteps, true);
    }
  }

  replay(stage) {
    this.jump(this.nSteps, stage);
    if (stage + 1 < this.stageNames.length) {
      this.timer = setTimeout(() => this.replay(stage + 1), STAGE_MILLISECONDS);
    }
  }
}

/** Reads a number with a decimal point or comma, a fraction, or a percentage. Gives NaN for anything else. */
function parseNumber(text) {
  const number = "\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d+)?)\\s*";
  const parts = new RegExp(`^${number}(?:/${number})?(%?)\\s*$`, "i").exec(text.replace(/,/g, ".").replace(/−/g, "-"));
  return parts ? Number(parts[1]) / Number(parts[2] || 1) / (parts[3] ? 100 : 1) : NaN;
}

/** The reader's answers. The browser keeps them over a reload, if it allows that for a local file. */
const answers = {
  key: data.answers ? `espalier ${data.answers.lesson} ${data.answers.version}` : "",
  given: {},
  load() {
    try {
      this.given = JSON.parse(localStorage.getItem(this.key)) || {};
    } catch (error) {
      this.given = {};
    }
  },
  keep(step, value) {
    this.given[step] = { value };
    try {
      localStorage.setItem(this.key, JSON.stringify(this.given));
    } catch (error) {
      // They are still kept for as long as the page is open.
    }
  },
  download(name) {
    const text = JSON.stringify({ ...data.answers, name, answers: this.given }, null, 1);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = `${name}.answers`;
    link.click();
  },
};

function judge(form, value) {
  const { ask, correct, tolerance } = form.dataset;
  const number = parseNumber(value);
  if (ask === "number" && !Number.isFinite(number)) {
    return "number";
  }
  if (correct === undefined) {
    return "kept";
  }
  return Math.abs(number - correct) <= Number(tolerance) + 1e-12 * Math.abs(correct) ? "right" : "wrong";
}

function say(form, verdict) {
  const line = form.querySelector(".verdict");
  line.textContent = verdict ? data.words[verdict] : "";
  line.className = `verdict ${verdict === "number" ? "wrong" : verdict}`;
  if (verdict === "right") {
    form.querySelector(".solution").open = true;
  }
}

function setUpExercise(form) {
  const { ask, step } = form.dataset;
  const field = form.elements[`answer-${step}`];
  const check = () => say(form, field.value.trim() ? judge(form, field.value) : "");
  if (!field) {
    return;
  }
  form.addEventListener("input", () => {
    answers.keep(step, field.value);
    if (ask === "choice") {
      check();
    } else {
      say(form, "");
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  if (answers.given[step]) {
    field.value = answers.given[step].value;
    check();
  }
}

const sections = [...document.querySelectorAll(".step")];
const exhibits = sections.map((section, i) => new Exhibit(section, data.steps[i]));
const nav = document.querySelector("nav");
const handIn = document.getElementById("hand-in");
let current = 0;

/** Shows the step that the address names, so that the browser's Back button and links to a step work. */
function showStep() {
  exhibits[current].stop();
  current = clamp(Number((/^#(\d+)$/.exec(location.hash) || [0, 1])[1]), 1, sections.length) - 1;
  sections.forEach((section, i) => (section.hidden = i !== current));
  tip.hidden = true;
  exhibits[current].show();
  if (nav) {
    document.getElementById("place").textContent = fill(data.words.place, current + 1, sections.length);
    document.getElementById("previous").disabled = current === 0;
    document.getElementById("next").disabled = current === sections.length - 1;
  }
  if (handIn) {
    handIn.hidden = current !== sections.length - 1;
  }
}

function turn(direction) {
  location.hash = clamp(current + 1 + direction, 1, sections.length);
}

function onKey(event) {
  const isTyping = event.target.matches("input") && event.target.step !== "any";
  const spaceIsFree = !event.target.matches("button, summary");
  const step = { ArrowRight: 1, ArrowLeft: -1, " ": spaceIsFree ? 1 : 0 }[event.key];
  const page = { n: 1, p: -1 }[event.key];
  if (isTyping || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  if (step && exhibits[current].nSteps > 0) {
    exhibits[current].step(step);
    event.preventDefault();
  } else if (page && nav) {
    turn(page);
  }
}

if (nav) {
  nav.hidden = false;
  document.body.classList.add("paged");
  document.getElementById("previous").addEventListener("click", () => turn(-1));
  document.getElementById("next").addEventListener("click", () => turn(1));
  addEventListener("hashchange", () => {
    showStep();
    sections[current].querySelector("h2").focus();
    scrollTo(0, 0);
  });
}
if (handIn) {
  answers.load();
  handIn.addEventListener("submit", (event) => {
    event.preventDefault();
    answers.download(handIn.elements.student.value.trim());
    say(handIn, "saved");
  });
}
document.querySelectorAll(".exercise").forEach(setUpExercise);
document.addEventListener("keydown", onKey);
addEventListener("resize", () => exhibits[current].show());
addEventListener("scroll", () => (tip.hidden = tip.hidden || !document.activeElement.matches(".frame")));
showStep();
