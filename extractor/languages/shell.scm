(comment) @comment
[(string_content) (raw_string) (heredoc_content)] @string
(command name: (command_name) @_call (#any-of? @_call "source" ".")) @import

; Definitions
(function_definition name: (_) @name) @function
(variable_assignment name: (variable_name) @name value: (_)? @value) @variable
