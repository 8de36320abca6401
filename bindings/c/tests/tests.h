// What the tests share. They run from the repository's root, and read its sample levels.
#ifndef TESTS_H
#define TESTS_H

#include <pixelstep.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == PXS_OK)
// The call must give this status, and a message that has these words in it.
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(pxs_last_error(), words))
#define COUNT(array) (sizeof(array) / sizeof *(array))

void check(bool holds, const char *what, const char *file, int line);

pxs_world *new_world(void);
pxs_shape *rect(uint32_t width, uint32_t height);
// Frees the shape.
pxs_id add(pxs_world *world, pxs_kind kind, pxs_shape *shape, int32_t x, int32_t y);
pxs_point position(const pxs_world *world, pxs_id id);
pxs_checksum checksum(const pxs_world *world);

void test_replay(const char *path);
void test_world(void);
void test_controller(void);
void test_stage(void);
void test_reach(void);
void test_mistakes(void);

#endif
