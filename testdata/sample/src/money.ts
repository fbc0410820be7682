export type Currency = "EUR" | "USD";

/** An amount in the currency's smallest unit, so that sums are exact. */
export interface Money {
  readonly cents: number;
  readonly currency: Currency;
}

export function money(cents: number, currency: Currency = "EUR"): Money {
  return { cents: Math.round(cents), currency };
}

/** Adds two amounts of one currency. */
export function add(a: Money, b: Money): Money {
  if (a.currency !== b.currency) {
    throw new RangeError(`cannot add ${a.currency} to ${b.currency}`);
  }
  return money(a.cents + b.cents, a.currency);
}

export function multiply(amount: Money, factor: number): Money {
  return money(amount.cents * factor, amount.currency);
}

/** Writes an amount as a customer reads it: "€12.50". */
export function formatMoney(amount: Money, locale = "en"): string {
  const format = new Intl.NumberFormat(locale, { style: "currency", currency: amount.currency });
  return format.format(amount.cents / 100);
}
