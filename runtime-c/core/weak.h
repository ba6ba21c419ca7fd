/* Tables that do not keep their keys alive, and keep a value alive only while both its key and the table are.
 *
 * A weak table is used through table.h. Its keys are cells other than strings. A collection deletes the entries whose
 * keys have died, so an index holds only while its key is reachable. */
#ifndef TS_WEAK_H
#define TS_WEAK_H

#include "table.h"

ts_ref ts_weak_table_new(int has_values);
/* Changes whenever a collection has deleted an entry. */
ts_i32 ts_weak_generation(void);

#endif
