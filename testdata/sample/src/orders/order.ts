import type { CartLine } from "../cart";
import type { Money } from "../money";

export enum OrderStatus {
  Placed = "placed",
  Paid = "paid",
  Cancelled = "cancelled",
}

/** A cart at the moment of checkout, with its price fixed. */
export interface Order {
  id: string;
  email: string;
  lines: CartLine[];
  amount: Money;
  status: OrderStatus;
  paymentId?: string;
}
