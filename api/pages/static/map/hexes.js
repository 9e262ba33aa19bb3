// Where hexes lie, as domains/rules/realm/map/hexes.py has it. A hex is [column, row], and its side is 1 long.

const ROOT_3 = Math.sqrt(3);
const STEPS = [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0]];
const LAST_NUMBER = 9999;

export const same = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];
export const nameable = (hex) => hex.every((number) => number >= 0 && number <= LAST_NUMBER);
export const nameOf = (hex) => hex.map((number) => String(number).padStart(2, "0")).join(Math.max(...hex) > 99 ? "." : "");

export function named(name) {
  const found = /^(\d\d)(\d\d)$/.exec(name) ?? /^(\d{1,4})\.(\d{1,4})$/.exec(name);
  return found && [Number(found[1]), Number(found[2])];
}

export const allNamed = (text) => text.split(/[\s,;]+/).map(named).filter(Boolean);

// Of two boxes of the plane.
export const meet = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

export class Layout {
  constructor(orientation) {
    this.flat = orientation === "flat";
  }

  turned(first, second) {
    return this.flat ? [first, second] : [second, first];
  }

  axial([column, row]) {
    const [across, along] = this.turned(column, row);
    return [across, along - ((across + 1) >> 1)];
  }

  offset(q, r) {
    return this.turned(q, r + ((q + 1) >> 1));
  }

  neighbours(hex) {
    const [q, r] = this.axial(hex);
    return STEPS.map(([dq, dr]) => this.offset(q + dq, r + dr));
  }

  centre(hex) {
    const [q, r] = this.axial(hex);
    return this.turned(1.5 * q, ROOT_3 * (r + (q + 1) / 2));
  }

  at(x, y) {
    const [across, along] = this.turned(x, y);
    return this.nearest(across / 1.5, along / ROOT_3 - (across / 1.5 + 1) / 2);
  }

  nearest(q, r) {
    let wholeQ = Math.round(q), wholeR = Math.round(r);
    const wholeS = Math.round(-q - r);
    const offQ = Math.abs(wholeQ - q), offR = Math.abs(wholeR - r), offS = Math.abs(wholeS + q + r);
    if (offQ > Math.max(offR, offS)) wholeQ = -wholeR - wholeS;
    else if (offR > offS) wholeR = -wholeQ - wholeS;
    return this.offset(wholeQ + 0, wholeR + 0);
  }

  // Neighbour after neighbour, without the start.
  line(start, end) {
    const [q, r] = this.axial(start), [endQ, endR] = this.axial(end);
    const dq = endQ - q, dr = endR - r, steps = (Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr)) / 2;
    return Array.from({ length: steps }, (_, step) => this.nearest(q + (dq * (step + 1)) / steps + 1e-6, r + (dr * (step + 1)) / steps + 2e-6));
  }

  within(hex, reach) {
    const [q, r] = this.axial(hex), found = [];
    for (let dq = -reach; dq <= reach; dq++) {
      for (let dr = -reach; dr <= reach; dr++) if (Math.abs(dq + dr) <= reach) found.push(this.offset(q + dq, r + dr));
    }
    return found;
  }

  // The first and last column and row of the hexes that may reach into a box.
  span({ left, top, right, bottom }) {
    const [wide, high] = this.turned(1.5, ROOT_3);
    const first = [left / wide, top / high].map((number) => Math.floor(number) - 1);
    return [first, [right / wide, bottom / high].map((number) => Math.floor(number) + 1)];
  }

  box(hexes, margin = 1) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const hex of hexes) {
      const [x, y] = this.centre(hex);
      box.left = Math.min(box.left, x - margin);
      box.right = Math.max(box.right, x + margin);
      box.top = Math.min(box.top, y - margin);
      box.bottom = Math.max(box.bottom, y + margin);
    }
    return box;
  }
}
