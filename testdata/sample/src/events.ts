import type { Order } from "./orders/order";

type Listener<T> = (payload: T) => void | Promise<void>;

/** Lets one part of the shop react to another without importing it. */
export class Emitter<Events> {
  private listeners: { [Name in keyof Events]?: Listener<Events[Name]>[] } = {};

  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): void {
    this.listeners[name] = [...(this.listeners[name] ?? []), listener];
  }

  async emit<Name extends keyof Events>(name: Name, payload: Events[Name]): Promise<void> {
    for (const listener of this.listeners[name] ?? []) {
      await listener(payload);
    }
  }
}

export interface ShopEvents {
  "order.paid": Order;
  "order.cancelled": Order;
}

export const events = new Emitter<ShopEvents>();
