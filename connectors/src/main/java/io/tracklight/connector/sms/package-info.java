/** Text messages through the webchinese gateway. */
@Internal
package io.tracklight.connector.sms;

import io.tracklight.node.Internal;
