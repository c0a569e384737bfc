import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassDefinition;

/** Reads class files and edits their texts, which is all that the tests' agents need. */
final class ClassFiles {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    /** How many bytes follow each tag in a constant pool. */
    private static final int[] CONSTANT_SIZES =
            {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private ClassFiles() {}

    static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    static byte[] of(Class<?> type) {
        try (InputStream file = type.getResourceAsStream("/" + internalName(type) + ".class")) {
            return file.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Offers the file of `version`, renamed, as the new definition of `type`. */
    static ClassDefinition version(Class<?> type, Class<?> version) {
        return new ClassDefinition(type,
                replace(of(version), internalName(version), internalName(type)));
    }

    /** Replaces a piece of text in every Utf8 constant. */
    static byte[] replace(byte[] file, String old, String replacement) {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(result)) {
            out.writeLong(in.readLong());
            int count = in.readUnsignedShort();
            out.writeShort(count);
            for (int index = 1; index < count; index++) {
                int tag = in.read();
                out.write(tag);
                if (tag == UTF8) out.writeUTF(in.readUTF().replace(old, replacement));
                out.write(in.readNBytes(CONSTANT_SIZES[tag]));
                if (tag == LONG || tag == DOUBLE) index++;
            }
            in.transferTo(out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return result.toByteArray();
    }
}
