(comment) @comment
(module . (expression_statement . (string) @docstring .))
(module (comment) . (expression_statement . (string) @docstring .))
(_ (expression_statement (assignment left: (identifier)))
   . (expression_statement . (string) @docstring .))
(function_definition body: (block . (expression_statement . (string) @docstring .)))
(class_definition body: (block . (expression_statement . (string) @docstring .)))
(string_content) @string
[(import_statement) (import_from_statement)] @import
(decorator) @decoration

; Definitions
(function_definition
  name: (identifier) @name parameters: (parameters) @parameters return_type: (_)? @returns) @function
(class_definition name: (identifier) @name superclasses: (_)? @bases) @class
(assignment left: (identifier) @name type: (_)? @returns right: (_)? @value) @variable
(assignment left: (pattern_list (identifier) @name)) @variable
(assignment
  left: (attribute object: (identifier) @_self attribute: (identifier) @name) right: (_)? @value
  (#any-of? @_self "self" "cls")) @field
