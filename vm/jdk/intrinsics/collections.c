/* ArrayList, Arrays, and the argument checks that nearly every collection makes. */
#include <string.h>

#include "tables.h"
#include "vitro/corelib/fields.h"

#define ARRAY_LIST "java/util/ArrayList"
#define CHECK_INDEX "java/util/Objects.checkIndex(II)I"

static struct { uint32_t elements, size; } list_fields;

static void find_list_fields(void) {
    list_fields.elements = FIELD_OFFSET(ARRAY_LIST, "elementData");
    list_fields.size = FIELD_OFFSET(ARRAY_LIST, "size");
}

INTRINSIC(list_get) {
    const Object *list = arguments[0].as_object;
    const Array *elements = OBJECT_FIELD(Array *, list, list_fields.elements);
    int32_t index = arguments[1].as_int;
    return index < OBJECT_FIELD(int32_t, list, list_fields.size) && has_index(elements, index) &&
           give(result, object_value(ARRAY_ELEMENTS(Object *, elements)[index]));
}

INTRINSIC(check_index) {
    int32_t index = arguments[0].as_int;
    return index >= 0 && index < arguments[1].as_int && give(result, int_value(index));
}

INTRINSIC(require_non_null) {
    return arguments[0].as_object && give(result, arguments[0]);
}

#define FILL(name, CType, member)                                                                  \
    INTRINSIC(name) {                                                                              \
        Array *array = array_argument(arguments, 0);                                               \
        if (!array) return false;                                                                  \
        CType value = (CType)arguments[1].member;                                                  \
        for (int32_t i = 0, length = array->length; i < length; i++) {                             \
            ARRAY_ELEMENTS(CType, array)[i] = value;                                               \
        }                                                                                          \
        return true;                                                                               \
    }

FILL(fill_8_bits, int8_t, as_int)
FILL(fill_16_bits, int16_t, as_int)
FILL(fill_32_bits, int32_t, as_int)
FILL(fill_64_bits, int64_t, as_long)

static const Intrinsic list_rows[] = {
    {"get(I)Ljava/lang/Object;",
     list_get,
     {CHECK_INDEX, ARRAY_LIST ".elementData(I)Ljava/lang/Object;"},
     ALL_JDKS},
    {"elementData(I)Ljava/lang/Object;", NULL, {0}, ALL_JDKS},
};

static const Intrinsic objects_rows[] = {
    {"checkIndex(II)I", check_index, {PRECONDITIONS_CHECK_INDEX}, ALL_JDKS},
    {"requireNonNull(Ljava/lang/Object;)Ljava/lang/Object;", require_non_null, {0}, ALL_JDKS},
};

static const Intrinsic preconditions_rows[] = {
    {"checkIndex(IILjava/util/function/BiFunction;)I", check_index, {0}, ALL_JDKS},
};

static const Intrinsic arrays_rows[] = {
    {"fill([ZZ)V", fill_8_bits, {0}, ALL_JDKS},  {"fill([BB)V", fill_8_bits, {0}, ALL_JDKS},
    {"fill([CC)V", fill_16_bits, {0}, ALL_JDKS}, {"fill([SS)V", fill_16_bits, {0}, ALL_JDKS},
    {"fill([II)V", fill_32_bits, {0}, ALL_JDKS}, {"fill([FF)V", fill_32_bits, {0}, ALL_JDKS},
    {"fill([JJ)V", fill_64_bits, {0}, ALL_JDKS}, {"fill([DD)V", fill_64_bits, {0}, ALL_JDKS},
};

const IntrinsicTable collection_intrinsics[] = {
    TABLE(ARRAY_LIST, list_rows, find_list_fields),
    TABLE("java/util/Objects", objects_rows, NULL),
    TABLE("jdk/internal/util/Preconditions", preconditions_rows, NULL),
    TABLE("java/util/Arrays", arrays_rows, NULL),
    {0},
};
