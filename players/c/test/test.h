/* What the test programs share. */
#ifndef CUELINE_TEST_H
#define CUELINE_TEST_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../tools/io.h"

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* A seeded generator that is the same on every system. */
static inline uint32_t random_below(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 33) % limit;
}

/* Evaluates a whole frame, and returns the sum of the numbers that can change. */
double sum_of_results(const cue_scene *scene, double frame, const cue_origin *origin);

/* Prints a whole frame in the form of the JavaScript player's Results. */
void print_results(const cue_scene *scene, double frame, const cue_origin *origin);

/* Each prints one line of counts, or aborts. */
void check_rollbacks(const cue_scene *scene, int rollbacks);
void check_mutations(const char *path, int mutations);

#endif
