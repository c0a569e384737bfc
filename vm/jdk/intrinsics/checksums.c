/* CRC32C, which HotSpot's interpreter also computes without running its body. */
#include "tables.h"

/* Castagnoli's, with its lowest power in the highest bit. */
#define POLYNOMIAL 0x82f63b78U

enum { BYTE_BITS = 8, STRIDE = 8 };

/* What a byte adds to the checksum, by how many other bytes follow it. */
static uint32_t remainders[STRIDE][UINT8_MAX + 1];

static uint32_t add_byte(uint32_t checksum, uint8_t byte) {
    return checksum >> BYTE_BITS ^ remainders[0][(uint8_t)checksum ^ byte];
}

static void compute_remainders(void) {
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < BYTE_BITS; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? POLYNOMIAL : 0);
        }
        remainders[0][byte] = remainder;
    }
    for (int following = 1; following < STRIDE; following++) {
        for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
            remainders[following][byte] = add_byte(remainders[following - 1][byte], 0);
        }
    }
}

/* The look-ups do not wait for one another, as those of add_byte do. */
static uint32_t add_stride(uint32_t checksum, const uint8_t *bytes) {
    uint32_t sum = 0;
#pragma GCC unroll 8
    for (int i = 0; i < STRIDE; i++, checksum >>= BYTE_BITS) {
        sum ^= remainders[STRIDE - 1 - i][(uint8_t)checksum ^ bytes[i]];
    }
    return sum;
}

INTRINSIC(update_bytes) {
    uint32_t checksum = (uint32_t)arguments[0].as_int;
    const Array *bytes = array_argument(arguments, 1);
    int32_t next = arguments[2].as_int;
    int32_t end = arguments[3].as_int;
    if (!has_range(bytes, next, end - next)) return false;
    for (; end - next >= STRIDE; next += STRIDE) {
        checksum = add_stride(checksum, bytes->elements + next);
    }
    for (; next < end; next++) {
        checksum = add_byte(checksum, bytes->elements[next]);
    }
    return give(result, int_value((int32_t)checksum));
}

static const Intrinsic crc32c_rows[] = {
    {"updateBytes(I[BII)I",
     update_bytes,
     {"java/nio/ByteOrder.nativeOrder()Ljava/nio/ByteOrder;", "java/lang/Integer.reverseBytes(I)I",
      UNSAFE ".getInt(Ljava/lang/Object;J)I", UNSAFE ".getLong(Ljava/lang/Object;J)J"},
     ALL_JDKS},
};

static const Intrinsic byte_order_rows[] = {
    {"nativeOrder()Ljava/nio/ByteOrder;", NULL, {0}, ALL_JDKS},
};

const IntrinsicTable checksum_intrinsics[] = {
    TABLE("java/util/zip/CRC32C", crc32c_rows, compute_remainders),
    TABLE("java/nio/ByteOrder", byte_order_rows, NULL),
    {0},
};
