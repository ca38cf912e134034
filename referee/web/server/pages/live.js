// One game at a table, kept up to date: what the parts of its screen are drawn from, and send their requests through.

import { element, fill } from "../../components/dom.js";
import { follow, get, post } from "./api.js";
import { complaint, redrawn } from "./parts.js";

const CONFLICT = 409;

/** `about` is what stays the same during the game, and `view` is the latest that the server has sent. */
export class LiveTable {
  #watchers = [];
  #sending = false;
  /** The whole screen. Its buttons take no tap while a request is under way. */
  node = element("div", { class: "table" });
  /** Where a refusal is shown. */
  problem = complaint();
  /** Where it is said that the server cannot be heard. */
  touch = element("p", { class: "out-of-touch", role: "alert" });

  /** By default the game in hand. It stays with that game when the table goes on to the next. */
  static async open(id, role, game) {
    const path = `/tables/${id}`;
    const view = await get(game ? `${path}/view?game=${game}` : `${path}/view`, "Opening the table");
    const about = await get(`${path}?game=${view.game}`, "Opening the table");
    return Object.assign(new LiveTable(), { id, role, path, about, view });
  }

  /** That of one of the table's routes, for this game. The `route` may have a query of its own. */
  address(route) {
    return `${this.path}/${route}${route.includes("?") ? "&" : "?"}game=${this.view.game}`;
  }

  get(route, doing) {
    return get(this.address(route), doing);
  }

  /** Follow the server's stream until `signal` ends that. */
  listen(signal) {
    const show = (view, first) => {
      fill(this.touch);
      this.#take(view, first);
    };
    const trouble = (why) => fill(this.touch, `Out of touch with the server. ${why} Trying again…`);
    follow(this.address("stream"), { signal, show, trouble });
  }

  /** The first view of a stream is always taken, since a server that has started again counts from 0. */
  #take(view, first = false) {
    if (!first && view.version <= this.view.version) return;
    const before = this.view;
    this.view = view;
    for (const watcher of this.#watchers) watcher(view, before);
  }

  /** Call `watcher(view, before)` now, and after each change. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.view, this.view);
  }

  /** A node that is drawn from the list that `pick(view)` gives, and again whenever that changes. */
  part(attributes, pick, draw) {
    const node = element("div", attributes);
    const redraw = redrawn(node, draw);
    this.watch((view) => redraw(...pick(view)));
    return node;
  }

  /** What a move must say of the moment for which it is meant. */
  get numbered() {
    return { move: this.view.next, game: this.view.game };
  }

  /** Post to a route of the table that answers with a view. Resolves to whether it was taken. */
  async send(route, body, doing = "Recording that") {
    if (this.#sending) return false;
    this.#sending = true;
    this.node.setAttribute("aria-busy", true);
    fill(this.problem);
    try {
      this.#take(await post(this.address(route), body, doing));
      return true;
    } catch (error) {
      const overtaken = error.status === CONFLICT && "The table had moved on, so that was not recorded.";
      const unsure = error.status === 0 && "No answer came. See whether it was recorded before you enter it again.";
      this.complain(overtaken || unsure || error.message);
      return false;
    } finally {
      this.#sending = false;
      this.node.removeAttribute("aria-busy");
    }
  }

  complain(text) {
    fill(this.problem, text).scrollIntoView({ block: "nearest" });
  }
}
