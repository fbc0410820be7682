export function format(day: Date): string {
  return day.toISOString().slice(0, 10)
}
