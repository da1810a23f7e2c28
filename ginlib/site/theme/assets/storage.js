// The page's half of the browser's store. A worker cannot reach localStorage, so Python holds a
// mirror: it is told what changed before each request, and its writes are applied after it.

/** @typedef {Record<string, string | null>} Changes A null value is a deleted key. */
/** @typedef {Map<string, string | null>} Batch Writes that are stored together or not at all. */

/** @param {string} key @param {string | null} value */
function put(key, value) {
  if (value === null) localStorage.removeItem(key);
  else localStorage.setItem(key, value);
}

export class Storage {
  /** What Python has been told is stored. @type {Map<string, string>} */
  #known = new Map();
  /** Keys that may have changed since then; null for all of them. @type {Set<string> | null} */
  #suspects = null;
  /** What the browser refused, tried again with the next. @type {Batch[]} */
  #unsaved = [];
  /** @type {string | null} */
  #learner = null;
  #blocked = false;
  #prefix;

  /** @param {string} book The book's path on its host. It holds no space, so books never meet. */
  constructor(book) {
    this.#prefix = `ginlib ${book} `;
  }

  get trouble() {
    if (this.#blocked) return "blocked";
    return this.#unsaved.length ? "full" : null;
  }

  /** Whose tab this is. sessionStorage follows the tab through reloads and links, and no other. */
  get learner() {
    try {
      return sessionStorage.getItem(`${this.#prefix}learner`) ?? this.#learner;
    } catch {
      return this.#learner;
    }
  }

  set learner(id) {
    this.#learner = id;
    try {
      sessionStorage.removeItem(`${this.#prefix}learner`);
      if (id) sessionStorage.setItem(`${this.#prefix}learner`, id);
    } catch {
      // Then it lasts as long as this page.
    }
  }

  /** Look at this key of localStorage before the next request. @param {string | null} key */
  suspect(key) {
    if (key === null) this.#suspects = null;
    else if (key.startsWith(this.#prefix)) this.#suspects?.add(key.slice(this.#prefix.length));
  }

  /** What others, such as another tab, have changed since we last looked. */
  changes() {
    /** @type {Changes} */
    const changes = Object.create(null);
    try {
      for (const key of this.#suspects ?? new Set([...this.#keys(), ...this.#known.keys()])) {
        const value = localStorage.getItem(this.#prefix + key);
        if (value === (this.#known.get(key) ?? null)) continue;
        changes[key] = value;
        this.#remember(key, value);
        for (const batch of this.#unsaved) batch.delete(key);
      }
      this.#suspects = new Set();
      this.#blocked = false;
    } catch {
      this.#suspects = null;
      this.#blocked = true;
    }
    return changes;
  }

  /** All that is stored now. Python is told nothing. */
  all() {
    try {
      return new Map(this.#keys().map((key) => [key, localStorage.getItem(this.#prefix + key) ?? ""]));
    } catch {
      return new Map();
    }
  }

  /** The page's own write, which Python hears of as it would of another tab's. False if refused.
   * @param {string} key @param {string} value */
  add(key, value) {
    try {
      put(this.#prefix + key, value);
    } catch {
      return false;
    }
    this.#suspects?.add(key);
    return true;
  }

  /** @param {Changes} writes */
  apply(writes) {
    // Writes that build on unsaved ones join them: an old log goes only when its successor is in.
    /** @param {Batch} batch */
    const related = (batch) => Object.keys(writes).some((key) => batch.has(key));
    const earlier = this.#unsaved.filter(related).flatMap((batch) => [...batch]);
    const joined = new Map([...earlier, ...Object.entries(writes)]);
    for (const [key, value] of joined) {
      if (value === null && !this.#known.has(key)) joined.delete(key);
    }
    const batches = [joined, ...this.#unsaved.filter((batch) => !related(batch))];
    this.#unsaved = batches.filter((batch) => batch.size && !this.#store(batch));
  }

  /** Deleting comes last, so that other tabs never see a gap, unless the room is needed.
   * @param {Batch} batch */
  #store(batch) {
    if (this.#blocked) return false;
    const writes = [...batch].filter(([, value]) => value !== null);
    const deletes = [...batch].filter(([, value]) => value === null);
    return this.#attempt([...writes, ...deletes]) || this.#attempt([...deletes, ...writes]);
  }

  /** All or nothing. @param {[string, string | null][]} entries */
  #attempt(entries) {
    /** @type {[string, string | null][]} */
    const undo = [];
    try {
      for (const [key, value] of entries) {
        const before = localStorage.getItem(this.#prefix + key);
        put(this.#prefix + key, value);
        undo.unshift([key, before]);
      }
    } catch {
      for (const [key, before] of undo) put(this.#prefix + key, before);
      return false;
    }
    for (const [key, value] of entries) this.#remember(key, value);
    return true;
  }

  /** @param {string} key @param {string | null} value */
  #remember(key, value) {
    if (value === null) this.#known.delete(key);
    else this.#known.set(key, value);
  }

  #keys() {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    return ours.map((key) => key.slice(this.#prefix.length));
  }
}
