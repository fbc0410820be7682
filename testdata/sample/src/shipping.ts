import { money, type Money } from "./money";

export const FREE_SHIPPING_CENTS = 5000;

/** Charges by the started kilogram; large orders ship free. */
export function shippingCost(grams: number, goods: Money): Money {
  if (grams === 0 || goods.cents >= FREE_SHIPPING_CENTS) {
    return money(0, goods.currency);
  }
  const kilograms = Math.ceil(grams / 1000);
  return money(390 + 100 * (kilograms - 1), goods.currency);
}
