/* A million journeys of a rook from a1 to h8, as a plain loop. The yardstick for `boardwalk simulate`. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { JOURNEYS = 1000000, SIDE = 8 };

#ifdef INLINE_RANDOM
/* SplitMix64, in place of the C library's generator, which takes a lock on every call. */
static int below(int count) {
  static uint64_t state = 1;
  uint64_t mixed = state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return (int)((mixed >> 32) * (uint64_t)count >> 32);
}
#else
static int below(int count) { return rand() % count; }
#endif

int main(void) {
  uint64_t moves = 0;
  for (int journey = 0; journey < JOURNEYS; journey++) {
    int file = 0, rank = 0;
    while (file != SIDE - 1 || rank != SIDE - 1) {
      int move = below(2 * (SIDE - 1));
      if (move < SIDE - 1) {
        file = (file + 1 + move) % SIDE;
      } else {
        rank = (rank + 1 + move - (SIDE - 1)) % SIDE;
      }
      moves++;
    }
  }
  printf("{\"mean\": %f}\n", (double)moves / JOURNEYS);
  return 0;
}
