package wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a packet's body by a layout with a letter for each item: b byte, z boolean, i int, l long,
 * s string, B counted bytes; the ids o object, t type, m method, f field, F frame; L location, v
 * tagged value, R array region. Items in square brackets repeat, after a count.
 */
final class Decoder {
    private final ByteBuffer body;

    Decoder(byte[] body) {
        this.body = ByteBuffer.wrap(body);
    }

    Row read(String layout) {
        List<Object> items = new ArrayList<>();
        for (int index = 0; index < layout.length(); index++) {
            if (layout.charAt(index) == '[') {
                int end = layout.indexOf(']', index);
                items.add(readRepeated(layout.substring(index + 1, end)));
                index = end;
            } else {
                items.add(readItem(layout.charAt(index)));
            }
        }
        return new Row(items);
    }

    byte readByte() {
        return body.get();
    }

    int readInt() {
        return body.getInt();
    }

    void requireEnd() {
        if (body.hasRemaining()) {
            throw new IllegalStateException(body.remaining() + " bytes too many in a packet");
        }
    }

    private List<Row> readRepeated(String layout) {
        List<Row> rows = new ArrayList<>();
        for (int left = body.getInt(); left > 0; left--) {
            rows.add(read(layout));
        }
        return rows;
    }

    private Object readItem(char letter) {
        return switch (letter) {
            case 'b' -> body.get();
            case 'z' -> body.get() != 0;
            case 'i' -> body.getInt();
            case 'l' -> body.getLong();
            case 's' -> new String(readBytes(), UTF_8);
            case 'B' -> readBytes();
            case 'o' -> readId(Id.Kind.OBJECT);
            case 't' -> readId(Id.Kind.TYPE);
            case 'm' -> readId(Id.Kind.METHOD);
            case 'f' -> readId(Id.Kind.FIELD);
            case 'F' -> readId(Id.Kind.FRAME);
            case 'L' -> readLocation();
            case 'v' -> readValue((char) body.get());
            case 'R' -> readRegion();
            default -> throw new IllegalArgumentException("no item is written " + letter);
        };
    }

    private Id readId(Id.Kind kind) {
        return new Id(kind, body.getLong());
    }

    private Location readLocation() {
        return new Location(
                body.get(), readId(Id.Kind.TYPE), readId(Id.Kind.METHOD), body.getLong());
    }

    private byte[] readBytes() {
        byte[] bytes = new byte[body.getInt()];
        body.get(bytes);
        return bytes;
    }

    private Value readValue(char tag) {
        long bits = 0;
        for (int count = Value.sizeOf(tag); count > 0; count--) {
            bits = bits << Byte.SIZE | Byte.toUnsignedLong(body.get());
        }
        return new Value(tag, bits);
    }

    private List<Row> readRegion() {
        char tag = (char) body.get();
        List<Row> values = new ArrayList<>();
        for (int left = body.getInt(); left > 0; left--) {
            values.add(new Row(List.of(readValue(Value.isObject(tag) ? (char) body.get() : tag))));
        }
        return values;
    }
}
