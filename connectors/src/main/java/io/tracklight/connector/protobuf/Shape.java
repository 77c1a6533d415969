package io.tracklight.connector.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message type. Its members are filled in after it is made, since types may refer to themselves.
 *
 * @param members by tag
 */
record Shape(String name, Map<Integer, Member> members) {
    /**
     * One field of a message.
     *
     * @param zeroIfAbsent whether a default value is left off the wire, as in proto3
     * @param isMap whether its messages are the entries of a map
     * @param words an enum's names by number
     */
    record Member(
            String name,
            int tag,
            FieldDescriptor.Type type,
            boolean repeated,
            boolean zeroIfAbsent,
            boolean isMap,
            @Nullable Shape message,
            Map<Integer, String> words) {

        boolean isTimestamp() {
            return message != null && message.isTimestamp();
        }
    }

    boolean isTimestamp() {
        return name.equals("google.protobuf.Timestamp");
    }

    Optional<Member> member(String memberName) {
        return members.values().stream()
                .filter(member -> member.name.equals(memberName))
                .findFirst();
    }

    List<String> names() {
        return members.values().stream().map(Member::name).toList();
    }
}
