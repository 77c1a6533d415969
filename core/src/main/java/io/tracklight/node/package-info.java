/** The contracts that every node meets, built in or plugged in. Nothing here knows Storm. */
package io.tracklight.node;
