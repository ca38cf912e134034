// A form that is being filled in, tap by tap. `referee.family.forms` says what forms, blanks and taps are.

function withValue(entry, [key, ...deeper], value) {
  return key === undefined ? value : { ...entry, [key]: withValue(entry[key] ?? {}, deeper, value) };
}

export class Filling {
  /** Each `{blank, tap}` so far. */
  made = [];
  /** Where the blank in hand takes several cards on the table, those that are picked so far. */
  picked = [];

  constructor(form) {
    this.form = form;
  }

  get entry() {
    const given = this.made.filter(({ tap }) => tap.value !== undefined);
    return given.reduce((entry, { blank, tap }) => withValue(entry, blank.path, tap.value), this.form.entry);
  }

  /** The blanks that are left. The first is being asked, and with none the entry is whole. */
  get blanks() {
    return this.made.reduce((blanks, { tap }) => [...(tap.then ?? []), ...blanks.slice(1)], this.form.blanks);
  }

  get isBegun() {
    return this.made.length > 0 || this.picked.length > 0;
  }

  /** Answer the blank in hand, and any after it that need no asking. */
  choose(tap) {
    this.made.push({ blank: this.blanks[0], tap });
    this.picked = [];
    const [next] = this.blanks;
    if (next?.settled) this.choose(next.taps[0]);
  }

  /** Take back the last thing that was tapped. */
  back() {
    if (this.picked.length > 0) this.picked.pop();
    else while (this.made.pop()?.blank.settled);
  }

  // Taps on the table itself. One that has been made can be made again, to change it and all that came after.

  /** The latest blank so far that is answered at a spot, with its place among those that are `made`. */
  #askedAt(spot) {
    const blanks = [...this.made.map(({ blank }) => blank), this.blanks[0]];
    const place = blanks.map((blank) => Boolean(blank?.taps?.some(({ at }) => at === spot))).lastIndexOf(true);
    return { blank: blanks[place], place };
  }

  /** What can be tapped at a spot: each by its `name`, with whether it is `chosen`, and whether it is `wanted` now. */
  offersAt(spot) {
    const { blank, place } = this.#askedAt(spot);
    const wanted = place === this.made.length;
    const made = this.made[place]?.tap;
    const chosen = wanted ? this.picked : (made?.several ?? [made]);
    const offer = (tap) => ({ name: tap.card ?? tap.value, label: tap.label, chosen: chosen.includes(tap), wanted });
    return (blank?.taps ?? []).filter(({ at }) => at === spot).map(offer);
  }

  tapAt(spot, name) {
    const { blank, place } = this.#askedAt(spot);
    const tap = blank.taps.find((one) => one.at === spot && (one.card ?? one.value) === name);
    const [earlier] = this.made.splice(place);
    if (earlier) this.picked = [];
    if (!blank.most) return this.choose(tap);
    this.picked = this.picked.includes(tap) ? this.picked.filter((one) => one !== tap) : [...this.picked, tap];
    if (this.picked.length === blank.most) {
      this.choose({ value: this.picked.map(({ value }) => value), several: this.picked });
    }
  }
}
