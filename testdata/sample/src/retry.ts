/** Runs a task until it succeeds, waiting twice as long after each failure. */
export async function retry<T>(task: () => Promise<T>, attempts = 3, delayMs = 100): Promise<T> {
  try {
    return await task();
  } catch (error) {
    if (attempts <= 1) {
      throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    return retry(task, attempts - 1, delayMs * 2);
  }
}
