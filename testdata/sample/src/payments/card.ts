import { PaymentDeclined } from "../errors";
import type { Money } from "../money";
import { retry } from "../retry";
import type { Payment, PaymentGateway } from "./gateway";

/** Pays by card, through the processor's HTTP API. */
export class CardGateway implements PaymentGateway {
  constructor(private readonly baseUrl: string) {}

  async charge(amount: Money, token: string): Promise<Payment> {
    const response = await this.send("/charges", { ...amount, token });
    if (!response.ok) {
      throw new PaymentDeclined(await response.text());
    }
    const { id } = (await response.json()) as { id: string };
    return { id, amount };
  }

  async refund(paymentId: string): Promise<void> {
    await this.send("/refunds", { paymentId });
  }

  private send(path: string, body: object): Promise<Response> {
    // One key for all attempts, so that a retry cannot charge twice.
    const headers = { "Idempotency-Key": crypto.randomUUID() };
    return retry(() => fetch(this.baseUrl + path, { method: "POST", headers, body: JSON.stringify(body) }));
  }
}
