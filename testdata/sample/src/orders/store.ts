import { NotFound } from "../errors";
import type { Order } from "./order";

/** Keeps orders in memory. */
export class OrderStore {
  private readonly orders = new Map<string, Order>();

  nextId(): string {
    return `A${String(this.orders.size + 1).padStart(5, "0")}`;
  }

  async save(order: Order): Promise<Order> {
    this.orders.set(order.id, order);
    return order;
  }

  async load(id: string): Promise<Order> {
    const order = this.orders.get(id);
    if (!order) {
      throw new NotFound(`order ${id}`);
    }
    return order;
  }
}
