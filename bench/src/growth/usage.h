// The time and memory that a stretch of work takes.
#ifndef BENCH_USAGE_H
#define BENCH_USAGE_H

void usage_begin(void);

// Prints the nanoseconds of CPU time and the bytes of heap taken since usage_begin.
void usage_end(void);

#endif
