package io.tracklight.connector.sms;

import io.tracklight.connector.http.Endpoint;
import java.util.List;

/** Where, as whom and to whom text messages are sent. */
record Account(Endpoint gateway, String user, String apiKey, List<String> phoneNumbers) {
    @Override
    public String toString() {
        return user + " at " + gateway;
    }
}
