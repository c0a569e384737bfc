package wire;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import wire.Connection.Event;

/** Decoded items as text. Each id is replaced by what the VM says that it stands for. */
record Printer(Wire wire) {
    String print(Object item) throws IOException {
        if (item instanceof Row row) {
            return join(row.items(), " ");
        } else if (item instanceof List<?> list) {
            return "[" + join(list, ", ") + "]";
        } else if (item instanceof Event event) {
            return event.kind() + " " + print(event.row());
        } else if (item instanceof Id id) {
            return printId(id);
        } else if (item instanceof Location location) {
            return printLocation(location);
        } else if (item instanceof Value value) {
            return value.tag() + ":" + printValue(value);
        } else if (item instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return item instanceof String ? "\"" + item + "\"" : item.toString();
    }

    private String join(List<?> items, String separator) throws IOException {
        List<String> texts = new ArrayList<>();
        for (Object item : items) {
            texts.add(print(item));
        }
        return String.join(separator, texts);
    }

    private String printValue(Value value) throws IOException {
        if (value.tag() == 's') {
            return print(wire.call(Command.STRING_VALUE, value.id()));
        }
        return Value.isObject(value.tag()) ? printId(value.id()) : Long.toString(value.bits());
    }

    private String printId(Id id) throws IOException {
        return switch (id.kind()) {
            case OBJECT -> id.number() == 0 ? "null" : "<" + printId(wire.typeOf(id)) + ">";
            case TYPE -> id.number() == 0 ? "null":
                wire.call(Command.TYPE_SIGNATURE, id).string(0);
                default -> id.kind().toString();
        };
    }

    private String printLocation(Location location) throws IOException {
        if (location.type().number() == 0) {
            return "nowhere";
        }
        String name = wire.call(Command.TYPE_METHODS, location.type()).rows(0).stream()
                .filter(method -> method.id(0).equals(location.method()))
                .map(method -> method.string(1))
                .findAny()
                .orElse("(method " + location.method().number() + ")");
        return location.tag() + printId(location.type()) + name + "@" + location.index();
    }
}
