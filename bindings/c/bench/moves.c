// As moves.rs. A call that failed would show in the checksum.
#define _POSIX_C_SOURCE 199309L
#include <inttypes.h>
#include <pixelstep.h>
#include <stdio.h>
#include <time.h>

enum { BODIES = 100, TICKS = 300, ROUNDS = 40 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

int main(void) {
    pxs_stage *stage = NULL;
    pxs_world *start = NULL, *world = NULL;
    pxs_shape *body = NULL;
    pxs_id ids[BODIES];
    pxs_checksum checksum = 0;
    double least[TICKS], sum = 0;

    pxs_stage_open("levels/lifts.tmx", NULL, PXS_OPEN_WITHOUT_HEROES, &stage);
    pxs_stage_get_world(stage, &start);
    pxs_shape_rect(8, 12, &body);
    for (int i = 0; i < BODIES; i++)
        pxs_world_add(start, PXS_KIND_BODY, body, 20 + 5 * i, 60, &ids[i]);

    for (int round = 0; round < ROUNDS; round++) {
        pxs_moved moved = PXS_SIZED(pxs_moved);
        float speeds[BODIES];
        for (int i = 0; i < BODIES; i++)
            speeds[i] = 1.5f;
        pxs_world_clone(start, &world);
        for (int tick = 0; tick < TICKS; tick++) {
            double began = now();
            for (int i = 0; i < BODIES; i++) {
                float vy = (tick + i) % 30 == 0 ? -9 : 2;
                if (pxs_world_move_body(world, ids[i], speeds[i], vy, &moved) != PXS_OK)
                    return 1;
                if (moved.blocked_x)
                    speeds[i] = -speeds[i];
            }
            double time = now() - began;
            least[tick] = round == 0 || time < least[tick] ? time : least[tick];
        }
        pxs_world_get_checksum(world, &checksum);
        pxs_world_free(world);
    }
    for (int tick = 0; tick < TICKS; tick++)
        sum += least[tick];
    printf("%.1f %016" PRIx64 "\n", sum / (TICKS * BODIES), checksum);
    return 0;
}
