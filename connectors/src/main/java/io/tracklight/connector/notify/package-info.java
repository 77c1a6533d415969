/** Notifications for people, by e-mail or webhook. */
@Internal
package io.tracklight.connector.notify;

import io.tracklight.node.Internal;
