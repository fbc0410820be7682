import type { Cart } from "@shop/cart";
import { ShopError } from "@shop/errors";
import { events } from "@shop/events";
import { reserveStock } from "@shop/inventory";
import type { PaymentGateway } from "@shop/payments";
import { OrderStatus, type Order } from "./order";
import type { OrderStore } from "./store";

/** Takes an order from checkout to payment or cancellation. */
export class OrderService {
  constructor(
    private readonly store: OrderStore,
    private readonly gateway: PaymentGateway,
  ) {}

  /** Reserves the goods and fixes the price. */
  async placeOrder(cart: Cart, email: string): Promise<Order> {
    if (cart.lines.length === 0) {
      throw new ShopError("the cart is empty");
    }
    reserveStock(cart.lines);
    return this.store.save({
      id: this.store.nextId(),
      email,
      lines: cart.lines,
      amount: cart.total(),
      status: OrderStatus.Placed,
    });
  }

  /** Charges the customer once: paying a paid order changes nothing. */
  async payOrder(id: string, token: string): Promise<Order> {
    const order = await this.store.load(id);
    if (order.status === OrderStatus.Paid) {
      return order;
    }
    if (order.status === OrderStatus.Cancelled) {
      throw new ShopError(`order ${id} was cancelled`, 409);
    }
    const payment = await this.gateway.charge(order.amount, token);
    const paid = await this.store.save({ ...order, status: OrderStatus.Paid, paymentId: payment.id });
    await events.emit("order.paid", paid);
    return paid;
  }

  /** Gives the money back, if any was taken. */
  async cancelOrder(id: string): Promise<Order> {
    const order = await this.store.load(id);
    if (order.status === OrderStatus.Cancelled) {
      return order;
    }
    if (order.paymentId) {
      await this.gateway.refund(order.paymentId);
    }
    const cancelled = await this.store.save({ ...order, status: OrderStatus.Cancelled });
    await events.emit("order.cancelled", cancelled);
    return cancelled;
  }
}
