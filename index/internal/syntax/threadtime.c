#include <stdint.h>

// thread_nanoseconds returns the processor time that the calling thread has used.
#ifdef _WIN32
#include <windows.h>

int64_t thread_nanoseconds(void) {
  FILETIME created, exited, kernel, user = {0};
  GetThreadTimes(GetCurrentThread(), &created, &exited, &kernel, &user);
  return ((int64_t)user.dwHighDateTime << 32 | user.dwLowDateTime) * 100;
}
#else
#include <time.h>

int64_t thread_nanoseconds(void) {
  struct timespec used = {0};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}
#endif
