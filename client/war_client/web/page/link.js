/** The socket to the gateway. It is pinged, because after a phone has slept a dead socket can still look open. */

/** @import {Intent, Update} from "./types.js" */
import { Polling } from "./polling.js";

const PING_EVERY = 1500;
const PATIENCE = 3000;
const PATIENCE_ON_WAKING = 1000;
/** How long a WebSocket has to answer. Safari 26 and some schools' proxies leave one hanging for ever. */
const PATIENCE_WITH_WEBSOCKET = 2000;
const FIRST_RETRY = 250;
const LAST_RETRY = 3000;

/** The key in sessionStorage of the link by which this tab came in. It outlasts a reload, but not the tab. */
const CAME_BY = "war-came-by";

export class Link {
  /** @type {WebSocket | Polling | null} */
  #socket = null;
  /** Times the wait for an answer or, while there is no socket, the wait before the next try. */
  #timer = 0;
  #retryAfter = FIRST_RETRY;
  #live = false;
  /** Whether the page was newly opened, or by another link, and has yet to be shown anything. */
  #afresh = !cameByThisLink();

  /** @param {string} path @param {(update: Update) => void} onUpdate @param {() => void} onLost */
  constructor(path, onUpdate, onLost) {
    this.url = location.origin + path;
    this.onUpdate = onUpdate;
    this.onLost = onLost;
    setInterval(() => this.#ping(PATIENCE), PING_EVERY);
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("pageshow", () => this.check());
    addEventListener("online", () => this.check());
    addEventListener("pagehide", () => this.#drop());
    this.#open();
  }

  /**
   * Sends an intent, and returns whether it went. One that cannot go now is dropped, never kept for later.
   * @param {Intent} intent @param {number} view
   */
  send(intent, view) {
    if (this.#live) this.#socket?.send(JSON.stringify({ ...intent, view }));
    return this.#live;
  }

  /** Find out now whether the gateway is there. */
  check() {
    if (!this.#socket) this.#open();
    else if (this.#live) {
      this.#stopTimer();
      this.#ping(PATIENCE_ON_WAKING);
    }
  }

  /** Tries a WebSocket, and polls if that fails or hangs. */
  #open() {
    const query = new URLSearchParams({ language: document.documentElement.lang });
    const table = new URLSearchParams(location.search).get("table");
    if (table) query.set("table", table);
    if (this.#afresh) query.set("afresh", "");
    const url = `${this.url}?${query}`;
    const poll = () => this.#use(new Polling(url), 2 * PATIENCE, () => this.#retry());
    const socket = new WebSocket(url.replace("http", "ws"));
    socket.onopen = () => socket.send("ping"); // which is answered at once, even if the first view must wait
    this.#use(socket, PATIENCE_WITH_WEBSOCKET, poll);
  }

  /**
   * Listens to a new socket, in place of any other.
   * @param {WebSocket | Polling} socket @param {number} patience @param {() => void} orElse if it never answers
   */
  #use(socket, patience, orElse) {
    this.#close();
    this.#socket = socket;
    socket.onmessage = (/** @type {{data: string}} */ event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => (this.#live ? this.#retry() : orElse());
    this.#setTimer(orElse, patience);
  }

  /** @param {number} patience */
  #ping(patience) {
    if (!this.#live) return;
    this.#socket?.send("ping");
    if (!this.#timer) this.#setTimer(() => this.#retry(), patience);
  }

  /** @param {Update} update */
  #hear(update) {
    this.#stopTimer();
    if (update.view && this.#afresh) {
      this.#afresh = false;
      rememberThisLink();
    }
    if (update.retry) {
      if (update.refusal) this.#retryAfter = LAST_RETRY;
      this.#retry();
    } else if (update.refusal) this.#drop();
    else {
      this.#live = true;
      this.#retryAfter = FIRST_RETRY;
    }
    this.onUpdate(update);
  }

  #retry() {
    this.#drop();
    this.#setTimer(() => this.#open(), this.#retryAfter);
    this.#retryAfter = Math.min(LAST_RETRY, 2 * this.#retryAfter);
  }

  #drop() {
    this.#close();
    this.#live = false;
    this.#stopTimer();
    this.onLost();
  }

  #close() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
  }

  /** @param {() => void} then @param {number} delay */
  #setTimer(then, delay) {
    this.#stopTimer();
    this.#timer = setTimeout(then, delay);
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}

function cameByThisLink() {
  try {
    return sessionStorage.getItem(CAME_BY) === location.pathname + location.search;
  } catch {
    return false; // the browser has storage switched off
  }
}

function rememberThisLink() {
  try {
    sessionStorage.setItem(CAME_BY, location.pathname + location.search);
  } catch {
    // A reload will then count as opening the page afresh.
  }
}
