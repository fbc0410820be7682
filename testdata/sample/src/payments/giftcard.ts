import { PaymentDeclined } from "../errors";
import { formatMoney, money, type Money } from "../money";
import type { Payment, PaymentGateway } from "./gateway";

/** Pays from the balance of a gift card. */
export class GiftCardGateway implements PaymentGateway {
  private readonly spent = new Map<string, { token: string; cents: number }>();
  private payments = 0;

  constructor(private readonly balances: Map<string, number>) {}

  async charge(amount: Money, token: string): Promise<Payment> {
    const balance = this.balances.get(token) ?? 0;
    if (balance < amount.cents) {
      throw new PaymentDeclined(`the gift card holds ${formatMoney(money(balance))}`);
    }
    const id = `gift-${++this.payments}`;
    this.balances.set(token, balance - amount.cents);
    this.spent.set(id, { token, cents: amount.cents });
    return { id, amount };
  }

  async refund(paymentId: string): Promise<void> {
    const payment = this.spent.get(paymentId);
    if (payment) {
      this.balances.set(payment.token, (this.balances.get(payment.token) ?? 0) + payment.cents);
      this.spent.delete(paymentId);
    }
  }
}
