package io.tracklight.connector.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.squareup.wire.schema.CoreLoader;
import com.squareup.wire.schema.EnumType;
import com.squareup.wire.schema.ErrorCollector;
import com.squareup.wire.schema.Field;
import com.squareup.wire.schema.Linker;
import com.squareup.wire.schema.Loader;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.MessageType;
import com.squareup.wire.schema.ProtoFile;
import com.squareup.wire.schema.ProtoType;
import com.squareup.wire.schema.Schema;
import com.squareup.wire.schema.SchemaException;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.Causes;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Parses a {@code .proto} file and its imports with Wire, and gives the shape of one message. */
final class ProtoFiles implements Loader {
    private final Text mainFile;
    private final PlanContext context;
    private final Map<String, Shape> shapes = new HashMap<>();

    private ProtoFiles(Text mainFile, PlanContext context) {
        this.mainFile = mainFile;
        this.context = context;
    }

    static Shape load(Settings settings, PlanContext context) {
        Text file = settings.get(ProtobufFormatter.PROTO_FILE);
        ProtoFiles files = new ProtoFiles(file, context);
        Schema schema;
        try {
            ProtoFile main = files.load(file.value().substring(files.folder().length()));
            schema = new Linker(files, new ErrorCollector(), true, true).link(List.of(main));
        } catch (SchemaException | IllegalStateException | IllegalArgumentException e) {
            throw context.refuse(file.span(), "`" + file + "` is not a valid .proto file", Causes.of(e));
        }
        return files.shape(schema, find(schema, settings.get(ProtobufFormatter.MESSAGE), context));
    }

    private static ProtoType find(Schema schema, Text name, PlanContext context) {
        List<ProtoType> messages = schema.getTypes().stream()
                .filter(type -> schema.getType(type) instanceof MessageType
                        && !type.toString().startsWith("google."))
                .toList();
        List<ProtoType> named = messages.stream()
                .filter(type -> ("." + type).endsWith("." + name))
                .toList();
        if (named.size() != 1) {
            List<String> known = (named.isEmpty()
                            ? messages.stream().map(ProtoType::getSimpleName)
                            : named.stream().map(ProtoType::toString))
                    .sorted()
                    .toList();
            throw context.refuse(
                    name.span(),
                    (named.isEmpty() ? "no message is named `" : "several messages are named `") + name + "`",
                    Spelling.hint(name.value(), known, "messages"));
        }
        return named.get(0);
    }

    private String folder() {
        return mainFile.value().replaceFirst("[^/\\\\]*$", "");
    }

    @Override
    public ProtoFile load(String path) {
        if (path.startsWith("google/protobuf/") || path.equals("wire/extensions.proto")) {
            return CoreLoader.INSTANCE.load(path);
        }
        try {
            String text = Files.readString(context.packedFile(new Text(folder() + path, mainFile.span(), new int[0])));
            return ProtoFile.Companion.get(ProtoParser.Companion.parse(Location.get(path), text.replace("\uFEFF", "")));
        } catch (IOException e) {
            throw context.refuse(mainFile.span(), "cannot read `" + path + "`: " + Causes.of(e), "save it as UTF-8");
        }
    }

    @Override
    public Loader withErrors(ErrorCollector errors) {
        return this;
    }

    private Shape shape(Schema schema, ProtoType type) {
        Shape shape = shapes.get(type.toString());
        if (shape != null) {
            return shape;
        }
        shape = new Shape(type.toString(), new LinkedHashMap<>());
        shapes.put(shape.name(), shape);
        if (type.isMap()) {
            shape.members().put(1, member(schema, "key", 1, requireNonNull(type.getKeyType()), false, true));
            shape.members().put(2, member(schema, "value", 2, requireNonNull(type.getValueType()), false, true));
            return shape;
        }
        for (Field field : ((MessageType) requireNonNull(schema.getType(type))).getFieldsAndOneOfFields()) {
            boolean zeroIfAbsent = field.getEncodeMode() == Field.EncodeMode.OMIT_IDENTITY;
            shape.members()
                    .put(
                            field.getTag(),
                            member(
                                    schema,
                                    field.getName(),
                                    field.getTag(),
                                    requireNonNull(field.getType()),
                                    field.isRepeated(),
                                    zeroIfAbsent));
        }
        return shape;
    }

    private Shape.Member member(
            Schema schema, String name, int tag, ProtoType type, boolean repeated, boolean zeroIfAbsent) {
        Map<Integer, String> words = new HashMap<>();
        if (type.isScalar()) {
            FieldDescriptor.Type scalar =
                    FieldDescriptor.Type.valueOf(type.toString().toUpperCase(Locale.ROOT));
            return new Shape.Member(name, tag, scalar, repeated, zeroIfAbsent, false, null, words);
        } else if (schema.getType(type) instanceof EnumType choices) {
            choices.getConstants().forEach(constant -> words.putIfAbsent(constant.getTag(), constant.getName()));
            return new Shape.Member(name, tag, FieldDescriptor.Type.ENUM, repeated, zeroIfAbsent, false, null, words);
        }
        return new Shape.Member(
                name, tag, FieldDescriptor.Type.MESSAGE, repeated, false, type.isMap(), shape(schema, type), words);
    }
}
