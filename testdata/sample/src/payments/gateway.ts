import type { Money } from "../money";

export interface Payment {
  id: string;
  amount: Money;
}

/** A way to take a customer's money. */
export interface PaymentGateway {
  /** Takes the amount from the account behind the token, or throws PaymentDeclined. */
  charge(amount: Money, token: string): Promise<Payment>;
  refund(paymentId: string): Promise<void>;
}
