/** A failure that the customer can act on. The server answers with its status. */
export class ShopError extends Error {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
    this.name = new.target.name;
  }
}

export class NotFound extends ShopError {
  constructor(what: string) {
    super(`${what} does not exist`, 404);
  }
}

export class OutOfStock extends ShopError {
  constructor(sku: string, left: number) {
    super(`only ${left} of ${sku} left`, 409);
  }
}

export class PaymentDeclined extends ShopError {
  constructor(reason: string) {
    super(`the payment was declined: ${reason}`, 402);
  }
}
