package wire;

import java.util.List;

/** Decoded items, in their order: a whole reply, an event, or one repetition within them. */
public record Row(List<Object> items) {
    public Id id(int index) {
        return (Id) items.get(index);
    }

    public int integer(int index) {
        return (Integer) items.get(index);
    }

    public long number(int index) {
        return (Long) items.get(index);
    }

    public String string(int index) {
        return (String) items.get(index);
    }

    public byte[] bytes(int index) {
        return (byte[]) items.get(index);
    }

    public Value value(int index) {
        return (Value) items.get(index);
    }

    public Location location(int index) {
        return (Location) items.get(index);
    }

    public List<Row> rows(int index) {
        return ((List<?>) items.get(index)).stream().map(Row.class::cast).toList();
    }

    /** The first repetition of a reply that is nothing but a list. */
    public Row first() {
        return rows(0).get(0);
    }
}
