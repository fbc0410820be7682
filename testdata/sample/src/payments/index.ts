export { CardGateway } from "./card";
export { GiftCardGateway } from "./giftcard";
export type { Payment, PaymentGateway } from "./gateway";
