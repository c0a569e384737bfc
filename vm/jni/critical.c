/* GetPrimitiveArrayCritical. HotSpot hands out the array itself, and programs rely on that: they
 * ignore the mode of the release, and take one array twice, as both input and output.
 *
 * Inline code gets the array itself here too. That is the JDK's zlib, which makes no request within
 * the region, and whose ForeignRule journals what it writes. A carrier runs beside the collector,
 * so it gets either a pinned array or a copy. Pinning a young array costs a collection, and the
 * journal sees a carrier's writes only by comparing a copy. So a copy is usual, and it is made to
 * act like the array unless the caller has been told that it is a copy. */
#include "services.h"

#include "vitro/options/options.h"

#include <stdlib.h>

/* An array that the calling OS thread has taken, and not yet released as often. */
typedef struct Region {
    struct Region *next;
    uint64_t array_number;
    int holds;
    bool is_admitted_copy;
    uint8_t *elements;
    size_t size;
    /* A copy's elements as they were, and then the copy itself. What foreign code has left alone
     * must not be written back over other threads' work. */
    _Alignas(max_align_t) uint8_t original[];
} Region;

static __thread Region *open_regions;

static bool is_copy(const Region *region) {
    return region->elements == region->original + align_up(region->size, _Alignof(max_align_t));
}

static Region *open_pinned(JNIEnv *environment, jarray array, bool is_demanded) {
    if (options.record_file || options.rewind) return NULL;
    void *elements = id_of(ASK(environment, PIN_ARRAY, number_of(array), is_demanded));
    Region *region = elements ? calloc(1, sizeof *region) : NULL;
    if (region) region->elements = elements;
    return region;
}

static Region *open_copy(JNIEnv *environment, jarray array) {
    size_t size = ASK(environment, ARRAY_SIZE, number_of(array));
    size_t offset = align_up(size, _Alignof(max_align_t));
    Region *region = malloc(sizeof *region + offset + size);
    if (!region) return NULL;
    *region = (Region){.elements = region->original + offset, .size = size};
    REQUEST(environment, GET_REGION, .numbers = {number_of(array), 0, size},
            .output = region->original);
    memcpy(region->elements, region->original, size);
    return region;
}

/* A caller that asks whether it gets a copy may depend on the answer, so it gets a pin if it can.
 */
static Region *hold_region(JNIEnv *environment, jarray array, bool asks) {
    uint64_t number = ASK(environment, ARRAY_NUMBER, number_of(array));
    Region *region = open_regions;
    while (region && region->array_number != number) {
        region = region->next;
    }
    if (!region) {
        region = open_pinned(environment, array, asks);
        if (!region) region = open_copy(environment, array);
        if (!region) return NULL;
        region->array_number = number;
        region->next = open_regions;
        open_regions = region;
    }
    region->holds++;
    return region;
}

static void *get_critical(JNIEnv *environment, jarray array, jboolean *answer) {
    if (answer) *answer = JNI_FALSE;
    if (foreign_is_inline(environment) && foreign_begin_critical()) {
        return id_of(ASK(environment, ARRAY_ADDRESS, number_of(array)));
    }
    Region *region = hold_region(environment, array, answer != NULL);
    if (region && answer) *answer = region->is_admitted_copy = is_copy(region);
    return region ? region->elements : NULL;
}

static bool is_unchanged(const Region *copy, size_t start, size_t size) {
    return memcmp(copy->elements + start, copy->original + start, size) == 0;
}

static void write_changes(JNIEnv *environment, jarray array, Region *copy) {
    enum { STRIDE = 256 };
    size_t start = 0;
    size_t end = copy->size;
    while (end - start > STRIDE && is_unchanged(copy, start, STRIDE)) {
        start += STRIDE;
    }
    while (end - start > STRIDE && is_unchanged(copy, end - STRIDE, STRIDE)) {
        end -= STRIDE;
    }
    if (is_unchanged(copy, start, end - start)) return;
    REQUEST(
        environment, SET_REGION, .numbers = {number_of(array), start},
        .texts = {{copy->elements + start, end - start}, {copy->original + start, end - start}});
    memcpy(copy->original + start, copy->elements + start, end - start);
}

static void release_critical(JNIEnv *environment, jarray array, void *elements, jint mode) {
    Region **link = &open_regions;
    while (*link && (*link)->elements != elements) {
        link = &(*link)->next;
    }
    Region *region = *link;
    if (!region) {
        if (foreign_is_inline(environment)) foreign_end_critical();
        return;
    }
    if (!region->is_admitted_copy) mode = 0;
    if (is_copy(region) && mode != JNI_ABORT) write_changes(environment, array, region);
    if (mode == JNI_COMMIT || --region->holds > 0) return;
    *link = region->next;
    if (!is_copy(region)) ASK(environment, UNPIN_ARRAY, number_of(array));
    free(region);
}

void install_critical_functions(Functions *functions) {
    functions->GetPrimitiveArrayCritical = get_critical;
    functions->ReleasePrimitiveArrayCritical = release_critical;
}
