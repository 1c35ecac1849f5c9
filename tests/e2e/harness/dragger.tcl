# A window from which the files that it is given can be dragged, as from a file manager.
package require tkdnd

wm title . Dragger
wm geometry . 100x100+900+100
tkdnd::drag_source register . DND_Files
bind . <<DragInitCmd>> {list copy DND_Files $argv}
bind . <<DragEndCmd>> {puts ended}
