// The tokens that take characters back. A tab remembers its own, so that reloading it goes straight on.

const KEY = "reachsim.seats";
const MOST = 8;

export const seats = {
  get all() {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  },

  get current() {
    return JSON.parse(sessionStorage.getItem(KEY));
  },

  take({ token, password }, name) {
    const others = this.all.filter((seat) => seat.token !== token);
    localStorage.setItem(KEY, JSON.stringify([{ token, name }, ...others].slice(0, MOST)));
    sessionStorage.setItem(KEY, JSON.stringify({ token, password }));
  },

  leave() {
    sessionStorage.removeItem(KEY);
  },
};
