package wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * Writes a packet's body from Java values, each as its type says. A list and a byte array come
 * after their count; an array of objects is only a group, and is written as its members.
 */
final class Encoder {
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    private Encoder() {}

    static byte[] encode(Object... items) {
        Encoder encoder = new Encoder();
        encoder.write(items);
        return encoder.body.toByteArray();
    }

    static Object[] group(Object... items) {
        return items;
    }

    private void write(Object item) {
        if (item instanceof Object[] group) {
            for (Object member : group) {
                write(member);
            }
        } else if (item instanceof List<?> list) {
            write(group(list.size(), list.toArray()));
        } else if (item instanceof byte[] bytes) {
            write(bytes.length);
            body.writeBytes(bytes);
        } else if (item instanceof String string) {
            write(string.getBytes(UTF_8));
        } else if (item instanceof Location location) {
            write(group(location.tag(), location.type(), location.method(), location.index()));
        } else if (item instanceof Value value) {
            write(group((byte) value.tag(), value.untagged()));
        } else {
            writeScalar(item);
        }
    }

    private void writeScalar(Object item) {
        if (item instanceof Value.Untagged untagged) {
            writeBits(untagged.value().bits(), Value.sizeOf(untagged.value().tag()));
        } else if (item instanceof Id id) {
            writeBits(id.number(), Long.BYTES);
        } else if (item instanceof Long number) {
            writeBits(number, Long.BYTES);
        } else if (item instanceof Integer number) {
            writeBits(number, Integer.BYTES);
        } else if (item instanceof Boolean truth) {
            body.write(truth ? 1 : 0);
        } else if (item instanceof Character tag) {
            body.write(tag);
        } else if (item instanceof EventKind kind) {
            body.write(kind.code);
        } else {
            body.write((Byte) item);
        }
    }

    private void writeBits(long bits, int size) {
        for (int index = size - 1; index >= 0; index--) {
            body.write((int) (bits >> index * Byte.SIZE));
        }
    }
}
