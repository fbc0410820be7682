import { NotFound } from "./errors";
import { money, type Money } from "./money";

export interface Product {
  sku: string;
  title: string;
  price: Money;
  grams: number;
}

const products: Product[] = [
  { sku: "tea-green", title: "Green tea, 100 g", price: money(650), grams: 120 },
  { sku: "tea-black", title: "Black tea, 250 g", price: money(990), grams: 280 },
  { sku: "pot-iron", title: "Cast-iron teapot", price: money(4900), grams: 1400 },
  { sku: "cup-clay", title: "Clay cup", price: money(1200), grams: 210 },
];

export function findProduct(sku: string): Product {
  const product = products.find((candidate) => candidate.sku === sku);
  if (!product) {
    throw new NotFound(`product ${sku}`);
  }
  return product;
}

/** Lists the products whose title holds every word of the query. */
export function searchProducts(query: string): Product[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return products.filter((product) => {
    const title = product.title.toLowerCase();
    return words.every((word) => title.includes(word));
  });
}
