/* bench FILE evaluates the whole scene on each frame given on standard input.
 * It prints the processor time of its best run over them, and the mean of the results. */
#include <time.h>

#include "test.h"

enum { MOST_FRAMES = 100000, RUNS = 3, SWEEPS = 10 };

int main(int argc, char **argv) {
    static double frames[MOST_FRAMES];
    int count = 0;
    while (count < MOST_FRAMES && scanf("%lf", &frames[count]) == 1) count++;
    REQUIRE(argc == 2 && count > 0);
    void *memory;
    const cue_scene *scene = open_scene(argv[1], &memory);
    const cue_origin origin = {{1000, 0, 0}, cue_quat_of(0, 90, 0)};
    double best = 0, sum = 0;
    for (int run = 0; run < RUNS; run++) {
        const clock_t start = clock();
        for (int i = 0; i < SWEEPS * count; i++) sum += sum_of_results(scene, frames[i % count], &origin);
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC / SWEEPS;
        if (run == 0 || seconds < best) best = seconds;
    }
    printf("{\"seconds\":%g,\"values\":[%.17g]}\n", best, sum / RUNS / SWEEPS / count);
    free(memory);
    return 0;
}
